// IR of extreme shapes and any size, for the tests of limits and the benchmarks of growth.

const times = (count: number, line: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => line(index)).join("\n");

/** `body` runs from `%start` to `%end`. It has a stack slot `%slot`, and an invariant condition `%flag`. */
function program(body: string): string {
  return `declare void @use(i32)
declare i1 @more()
define void @f(i32 %n) {
entry:
  %slot = alloca i32
  store i32 %n, ptr %slot
  %flag = icmp eq i32 %n, 0
  br i1 %flag, label %end, label %start
${body}
end:
  ret void
}
define void @caller(i32 %n) {
  call void @f(i32 %n)
  ret void
}
`;
}

/** A loop round blocks that follow each other. */
export function chain(blocks: number): string {
  const block = (at: number): string =>
    `b${at}: %v${at} = load i32, ptr %slot\n  call void @use(i32 %v${at})\n  br label %b${at + 1}`;
  return program(
    `start: br label %b0\n${times(blocks, block)}\nb${blocks}: br i1 %flag, label %b0, label %end`,
  );
}

/** A loop round a switch, every other case of which leaves it. */
export function cases(count: number): string {
  const body = (at: number): string =>
    `b${at}: call void @use(i32 ${at})\n  br label %${at % 2 ? "start" : "end"}`;
  const table = times(count, (at) => `  i32 ${at}, label %b${at}`);
  return program(`start: switch i32 %n, label %start [\n${table} ]\n${times(count, body)}`);
}

export function nest(depth: number): string {
  const latch = (at: number): string =>
    `l${at}: %k${at} = call i1 @more()\n  br i1 %k${at}, label %h${at}, label %${at > 0 ? `l${at - 1}` : "end"}`;
  return program(`start: br label %h0
${times(depth, (at) => `h${at}: br label %h${at + 1}`)}
h${depth}: %old = load i32, ptr %slot
  %new = add i32 %old, 1
  store i32 %new, ptr %slot
  br i1 %flag, label %then, label %l${depth - 1}
then: call void @use(i32 0)
  br label %l${depth - 1}
${times(depth, latch)}`);
}
