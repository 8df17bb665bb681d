// Running other programs, and telling the user what is going on.

import { spawnSync } from "node:child_process";
import { delimiter, resolve } from "node:path";
import which from "which";

export function say(message: string): void {
  console.log(`» ${message}`);
}

export function fail(message: string): never {
  console.error(`error: ${message}`);
  process.exit(1);
}

/** Runs a program in the open. If it fails, so does this command. */
export function run(program: string, args: string[], env: Record<string, string> = {}): void {
  const { status, error } = spawnSync(program, args, { stdio: "inherit", env: { ...process.env, ...env } });
  if (error) fail(`cannot run ${program}: ${error.message}`);
  if (status !== 0) fail(`this command failed: ${[program, ...args].join(" ")}`);
}

/** Runs a program that an npm package brought. */
export function runPackage(program: string, args: string[], env: Record<string, string> = {}): void {
  run(resolve("node_modules/.bin", program), args, env);
}

/** What a program prints, or undefined if it is missing or fails. */
export function outputOf(program: string, args: string[]): string | undefined {
  const { status, stdout } = spawnSync(program, args, { encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}

export function findOnPath(...programs: string[]): string | undefined {
  return programs.map((program) => which.sync(program, { nothrow: true })).find((path) => path !== null);
}

export function putFirstOnPath(folder: string): void {
  process.env.PATH = [folder, process.env.PATH].join(delimiter);
}

/** The entries that the command line names, or else all. */
export function chosen<T>(table: Record<string, T>): [string, T][] {
  const [asked, known] = [process.argv.slice(2), Object.keys(table)];
  return (asked.length > 0 ? asked : known).map((name) => [
    name,
    table[name] ?? fail(`nothing is called ${name}: try ${known.join(", ")}`),
  ]);
}
