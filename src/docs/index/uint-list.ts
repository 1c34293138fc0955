/** A typed array that grows as numbers are appended. */
export class UintList<Items extends Uint8Array | Uint32Array> {
  length: number;

  /** `items` may be longer than the list, and is replaced when it is full. */
  constructor(public items: Items) {
    this.length = items.length;
  }

  push(value: number): void {
    if (this.length === this.items.length) {
      const larger = new (this.items.constructor as new (length: number) => Items)(this.length * 2 + 16);
      larger.set(this.items);
      this.items = larger;
    }
    this.items[this.length] = value;
    this.length += 1;
  }

  /** The list's numbers, not copied. */
  view(): Items {
    return this.items.subarray(0, this.length) as Items;
  }
}
