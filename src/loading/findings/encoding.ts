import type { TextFile } from '../disk';
import { finding, type Finding } from './finding';
import type { Effect } from './row';

const reencode = { title: 'Save as UTF-8 without a byte order mark', reencode: true };

export function isUtf16({ encoding }: TextFile): boolean {
  return encoding.startsWith('utf-16');
}

export function wrongEncoding({ encoding }: TextFile, effect?: Effect): Finding {
  return finding('wrong-encoding', { data: { encoding: encoding.toUpperCase() }, effect, quickFix: reencode });
}

export function byteOrderMark(effect?: Effect): Finding {
  return finding('byte-order-mark', { effect, quickFix: reencode });
}
