// The comment above saved rows. It is the command that solves them, and the page obeys it too:
//
//   # pivotpath solve puzzle.txt --rules domino --goal 5,4,any
//
// A rule file is named there as rules.toml, and follows in a comment of its own, percent-encoded.

import { type Settings, unknownIn } from "./settings";

export const TEXT_NAME = "puzzle.txt";
export const RULES_NAME = "rules.toml";

const COMMAND = "# pivotpath solve ";
const RULES = `# ${RULES_NAME}: `;

export function withHeader(rows: string, settings: Settings): string {
  const flags = [...settings].map(([key, value]) => {
    if (key === "ruleFile") return `--rules ${RULES_NAME}`;
    const flag = flagOf(key);
    return value === "" ? flag : `${flag}${value.startsWith("-") ? "=" : " "}${quoted(value)}`;
  });
  const file = settings.get("ruleFile");
  const rules = file === null ? "" : `${RULES}${encodeURIComponent(file)}\n`;
  return `${COMMAND}${[TEXT_NAME, ...flags].join(" ")}\n${rules}${rows}`;
}

/** The settings in a text's header, and the text with its lines left blank; or null without one. */
export function splitHeader(text: string): { settings: Settings; rows: string } | null {
  const [, before = "", command, file] =
    /^(\s*)# pivotpath solve (.*)(?:\s*^# rules\.toml: (\S*))?/my.exec(text) ?? [];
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
  const rest = text.slice(before.length).replace(/^.*(\s*)(?:# rules\.toml: \S*)?/, "$1");
  return { settings, rows: before + rest };
}

const flagOf = (key: string): string => `--${key.replace(/[A-Z]/g, "-$&").toLowerCase()}`;

/** One word for a shell, on one line. */
function quoted(value: string): string {
  if (/^[\w.,-]+$/.test(value)) return value;
  return `'${value.replace(/\s+/g, " ").replaceAll("'", "'\\''")}'`;
}
