import path from 'node:path';
import { namesIn } from '../files/names-in';
import type { InstalledPackage } from './node-packages';

const DIST_INFO = /^([\w.]+)-([^-]+)\.dist-info$/;
/** Every environment has these, whatever the project uses. */
const INSTALLERS = new Set(['pip', 'setuptools', 'wheel']);

/** The packages of a virtual or conda environment. A package's `folder` is its `.dist-info`. */
export function pythonPackages(environment: string): (InstalledPackage & { readonly name: string })[] {
  const lib = path.join(environment, 'lib');
  const pythons = namesIn(lib).filter((name) => /^(?:python|pypy)\d/.test(name));
  const libraries = [path.join(environment, 'Lib'), ...pythons.map((name) => path.join(lib, name))];
  return libraries
    .map((folder) => path.join(folder, 'site-packages'))
    .flatMap((site) =>
      namesIn(site).flatMap((entry) => {
        const [, name, version] = DIST_INFO.exec(entry) ?? [];
        if (!name || !version || INSTALLERS.has(name)) return [];
        return { name: name.replaceAll('_', '-'), version, folder: path.join(site, entry) };
      }),
    );
}
