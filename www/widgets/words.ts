/** As in "1 step" and "1,204 steps". */
export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** With a real minus sign. */
export function signed(amount: number): string {
  return amount < 0 ? `−${-amount}` : String(amount);
}

/** Keeps both ends, as the graph does. */
export function shortened(name: string): string {
  return name.length > 48 ? `${name.slice(0, 32)}…${name.slice(-15)}` : name;
}
