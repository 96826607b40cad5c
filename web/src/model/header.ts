// The comment above saved rows. It is the command that solves them, and the page obeys it too:
//
//   # pivotpath solve puzzle.txt --rules domino --goal 5,4,any
//
// A rule file is named there as rules.toml, and follows in a comment of its own, percent-encoded.
// A last comment has the fields of a link that the command has no use for.

import { type Settings, unknownIn } from "./settings";

export const TEXT_NAME = "puzzle.txt";
export const LEVEL_NAME = "level.toml";
export const RULES_NAME = "rules.toml";

const HEADER =
  /^\s*# pivotpath solve (.*)(?:\s*^# rules\.toml: (\S*))?(?:\s*^# playground: (\S*))?/my;

export interface Header {
  settings: Settings;
  /** What only the page reads. */
  extras: Settings;
}

/** A text file, with its name. */
export interface Saved {
  name: string;
  text: string;
}

export function withHeader(name: string, rows: string, { settings, extras }: Header): Saved {
  const flags = [...settings].map(([key, value]) => {
    if (key === "ruleFile") return `--rules ${RULES_NAME}`;
    const flag = flagOf(key);
    return value === "" ? flag : `${flag}${value.startsWith("-") ? "=" : " "}${quoted(value)}`;
  });
  const file = settings.get("ruleFile");
  const lines = [
    `# pivotpath solve ${[name, ...flags].join(" ")}\n`,
    file === null ? "" : `# ${RULES_NAME}: ${encodeURIComponent(file)}\n`,
    extras.size === 0 ? "" : `# playground: ${extras.toString()}\n`,
  ];
  return { name, text: lines.join("") + rows };
}

/** A text's header, and the text with its lines left blank; or null without one. */
export function splitHeader(text: string): (Header & { rows: string }) | null {
  const [header = "", command, file, extras] = new RegExp(HEADER).exec(text) ?? [];
  if (command === undefined) return null;
  const settings = new URLSearchParams();
  const flags = /--([a-z-]+)(?:(?:=|\s+(?!--))((?:'[^']*'|\\'|[^\s'])+))?/g;
  for (const [, flag = "", word = ""] of command.matchAll(flags)) {
    const key = flag.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
    const value = word.replace(/'([^']*)'|\\(')/g, "$1$2");
    if (key === "rules" && file !== undefined)
      settings.append("ruleFile", decodeURIComponent(file));
    else settings.append(key, value);
  }
  const [unknown] = unknownIn(settings);
  if (unknown) throw new Error(`the first line has ${flagOf(unknown)}, which the page cannot obey`);
  const rows = header.replace(/.+/g, "") + text.slice(header.length);
  return { settings, extras: new URLSearchParams(extras), rows };
}

const flagOf = (key: string): string => `--${key.replace(/[A-Z]/g, "-$&").toLowerCase()}`;

/** One word for a shell, on one line. */
function quoted(value: string): string {
  if (/^[\w.,-]+$/.test(value)) return value;
  return `'${value.replace(/\s+/g, " ").replaceAll("'", "'\\''")}'`;
}
