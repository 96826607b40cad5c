// Compiles the library to WebAssembly, and writes the module and its bindings to lib/wasm,
// and those of `pivotpath/core` to lib/wasm/core.
// With --dev it compiles incrementally and optimises little, for a large module in a few seconds.

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";

const TARGET = "wasm32-unknown-unknown";
const root = resolve(import.meta.dirname, "../..");
const out = join(root, "web/lib/wasm");
const targetDir = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "web");

/** @type {(program: string, args: string[]) => string} */
const output = (program, args) =>
  execFileSync(program, args, { cwd: root, encoding: "utf8", stdio: [0, "pipe", 2] }).trim();

/** @type {(args: string[], env?: NodeJS.ProcessEnv) => void} */
const cargo = (args, env = process.env) => {
  execFileSync("cargo", args, { cwd: root, env, stdio: "inherit" });
};

/**
 * The `PATH` on which Rust has the library for WebAssembly.
 * @returns {string}
 */
function pathWithTarget() {
  const path = process.env.PATH ?? "";
  if (existsSync(output("rustc", ["--print", "target-libdir", "--target", TARGET]))) return path;
  console.error(`This Rust has no ${TARGET}, so the toolchain of .ci/toolchain is used.`);
  return join(output("bash", [".ci/toolchain"]), "bin") + delimiter + path;
}

const isDev = process.argv.includes("--dev");
const crate = ["--locked", "--package", "pivotpath-wasm"];
const PATH = pathWithTarget();

/**
 * Compiles a module, and writes it and its bindings to a folder. Says whether they have changed.
 * @param {string} out
 * @param {string} targetDir A folder of its own, since another compiler or other flags spoil it.
 * @param {string[]} args For cargo.
 * @param {string[]} flags For rustc.
 * @returns {boolean}
 */
function compile(out, targetDir, args, flags) {
  const own = isDev ? [] : [`--remap-path-prefix=${homedir()}=~`];
  const profile = ["--profile", isDev ? "dev" : "wasm"];
  cargo(["build", ...crate, ...args, ...profile, "--target", TARGET, "--target-dir", targetDir], {
    ...process.env,
    PATH,
    CARGO_ENCODED_RUSTFLAGS: ["-Ctarget-feature=+simd128", ...own, ...flags].join("\x1f"),
    CARGO_PROFILE_DEV_DEBUG: "0",
    CARGO_PROFILE_DEV_DEBUG_ASSERTIONS: "false",
    CARGO_PROFILE_DEV_PANIC: "abort",
  });

  const compiled = join(targetDir, TARGET, isDev ? "debug" : "wasm", "pivotpath_wasm.wasm");
  // Says which build the bindings were made from.
  const [stampFile, stamp] = [join(out, "stamp"), `${compiled} ${statSync(compiled).mtimeMs}`];
  if (existsSync(stampFile) && readFileSync(stampFile, "utf8") === stamp) return false;
  cargo(["run", ...crate, "--no-default-features", "--example", "bindgen", "--", compiled, out]);
  writeFileSync(stampFile, stamp);
  return true;
}

const packed = join(out, "pivotpath_bg.wasm");
if (compile(out, targetDir, [], []) || !existsSync(`${packed}.xz`)) {
  // For the page, in which it is a quarter smaller than with gzip.
  const effort = isDev ? "-1" : "--lzma2=preset=9e,lc=4,pb=0";
  output("xz", [effort, "--check=crc32", "--keep", "--force", packed]);
}
if (isDev) {
  // The full module can do all that the small one can.
  for (const name of ["pivotpath.js", "pivotpath_bg.wasm"])
    cpSync(join(out, name), join(out, "core", name));
  rmSync(join(out, "core/stamp"), { force: true });
} else {
  const small = ["--no-default-features", "--features", "bindings"];
  compile(join(out, "core"), join(targetDir, "core"), small, ["--cfg=pivotpath_grids_only"]);
}
