// Numbers and lengths as people type them.

/** Metres in each. */
const UNITS = new Map(
  Object.entries({ m: 1, cm: 0.01, mm: 0.001, ft: 0.3048, "'": 0.3048, in: 0.0254, '"': 0.0254 }),
);

const quoted = (text: string): string => `\`${text.slice(0, 40)}\``;

/** A decimal of 0 or more, with a point or a comma. */
export function parseDecimal(text: string): number {
  if (/^[1-9]\d{0,2},\d{3}$/.test(text)) {
    const [whole, part] = [text.replace(",", ""), Number(text.replace(",", "."))];
    throw new Error(`${quoted(text)} can be read in two ways: write ${whole} or ${part}`);
  }
  const number = /^(\d+[.,]?|\d*[.,]\d+)$/.test(text) ? Number(text.replace(",", ".")) : NaN;
  if (Number.isFinite(number)) return number;
  throw new Error(`${quoted(text)} is not a number such as 1 or 2.5`);
}

/** Metres, from `0.75`, `0,75`, `2 m` or `110 cm`. */
export function parseLength(text: string): number {
  const [, number, unit = "m"] = /^([\d.,]+)\s*(\D+)?$/.exec(text) ?? [];
  const metres = UNITS.get(unit.toLowerCase());
  if (number !== undefined && metres) return Number((parseDecimal(number) * metres).toPrecision(9));
  throw new Error(`${quoted(text)} is not a length such as 0.75, 2 m or 110 cm`);
}
