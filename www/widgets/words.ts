const NUMBERS = new Intl.NumberFormat("en");

/** As in "1,204". */
export function grouped(number: number): string {
  return NUMBERS.format(number);
}

/** As in "1 step" and "1,204 steps". */
export function count(number: number, noun: string): string {
  return `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** With a real minus sign. */
export function signed(amount: number): string {
  return amount < 0 ? `−${-amount}` : String(amount);
}

/** Keeps both ends, as the graph does. */
export function shortened(name: string): string {
  return name.length > 48 ? `${name.slice(0, 32)}…${name.slice(-15)}` : name;
}

/** `time` is in milliseconds since 1970. */
export function dateAndTime(time: number): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
