// Reads the lists of integers that packed.c writes, and finds things in those that rise.

const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const BASE = 32;
const DIGITS = Uint8Array.from({ length: 128 }, (_, code) => ALPHABET.indexOf(String.fromCharCode(code)));

/** @param {PackedList} text @param {number} [quantum] @returns {number[]} */
export function unpack(text, quantum = 1) {
  let at = 0;
  const readNumber = () => {
    for (let number = 0, weight = 1; ; weight *= BASE) {
      const digit = DIGITS[text.charCodeAt(at++)];
      number += (digit % BASE) * weight;
      if (!(digit >= BASE)) return number;
    }
  };
  const values = [];
  for (let value = 0; at < text.length;) {
    const head = readNumber();
    const difference = Math.floor(head / 4) * (head % 4 >= 2 ? -1 : 1);
    for (let run = head % 2 === 1 ? readNumber() : 1; run > 0; run--) {
      value += difference;
      values.push(value * quantum);
    }
  }
  return values;
}

/**
 * The index of the last item that is at most `value`, or `from - 1`.
 * @param {number[]} rising @param {number} value @param {number} from @param {number} to
 * @returns {number}
 */
export function lastAtMost(rising, value, from = 0, to = rising.length) {
  while (from < to) {
    const middle = (from + to) >>> 1;
    if (rising[middle] <= value) from = middle + 1;
    else to = middle;
  }
  return from - 1;
}

/**
 * Where each key's items start in a list sorted by key; the last entry is the list's length.
 * @param {number[]} keys @param {number} keyCount @returns {Int32Array}
 */
export function startsOfKeys(keys, keyCount) {
  const starts = new Int32Array(keyCount + 1);
  for (const key of keys) starts[key + 1]++;
  for (let key = 0; key < keyCount; key++) starts[key + 1] += starts[key];
  return starts;
}
