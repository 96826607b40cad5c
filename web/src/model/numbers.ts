export const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(most, value));

/** The item at an index that is known to be in the list. */
export function item<T>(list: ArrayLike<T>, index: number): T {
  const found = list[index];
  if (found === undefined) throw new RangeError(`there is no item ${index} of ${list.length}`);
  return found;
}

export const range = (from: number, to: number): number[] =>
  Array.from({ length: to - from }, (_, index) => from + index);
