// Generated from the Rust types by `BLESS=1 cargo test`. Do not edit.

/** The passes with their options, and the presets. */
export function catalog(): Catalog;

/** Reads a pipeline as `opt -passes=` takes it. */
export function parsePipeline(passes: string): Array<Stage>;

/** What a pipeline asks of `opt` that has no effect here. */
export function pipelineWarnings(passes: string): Array<string>;

export function printPipeline(stages: Array<Stage>): string;

/** A shell command that runs the same passes in LLVM. */
export function optCommand(stages: Array<Stage>): string;

/** Throws for bitcode. */
export function decodeFile(bytes: Bytes): DecodedFile;

/** There is none if the file has no lesson's header. */
export function readLesson(file: string): Lesson | null;

/** The link that opens a program at its input, with every other field at its default. */
export function linkToInput(source: string, stages: Array<Stage>): Link;

/** Takes the C out of a lesson file. */
export function splitLesson(file: string): LessonFile;

/** Puts the C into the file that holds the IR. */
export function joinLesson(source: string, c: string | null): string;

/** The lesson's header that a text opens with, or nothing. */
export function lessonHeader(source: string): string;

/** Whether a text looks like C or C++, and not like IR. */
export function isC(text: string): boolean;

/** One sentence on a token's term, or on a word of a line of IR that has this opcode. */
export function explain(word: string, opcode: string | null): string | null;

/** The fragment, without its `#`. */
export function encodeLink(link: Link): string;

/** Takes a fragment, with or without its `#`, or a whole URL. */
export function decodeLink(link: string): Link;

export function withWeights(source: string, branch: number, weights: Array<number>): string;

export function withProfile(source: string, request: RunRequest): string;

export function readTask(source: string): Json<TaskReading>;

/** Only an analysis needs a sandbox, which must hold `answer`. */
export function gradeAnswer(source: string, answer: string, sandbox: Sandbox): Json<Grade>;

/** Writes the same task for another program. */
export function taskWithProgram(source: string, program: string): string;

/** Writes the task with the facts that the sandbox's script finds as its reference. */
export function taskWithReference(source: string, sandbox: Sandbox): string;

export interface Playground {
/** Runs a student's analysis or rules, in the place of a pipeline. */
runAnswer(source: string, answer: string, sandbox: Sandbox, notation: Notation): Json<Outcome>;

/** Without a notation, pictures and sentences are in LLVM's. */
run(source: string, stages: Array<Stage>, notation: Notation | null, inside: number | null): Json<Outcome>;

/** Starts to condense a log of LLVM's, and answers false if the text is none. `continueLog` does the work. */
beginLog(log: string): boolean;

continueLog(): LogProgress;

draw(view: View, request: SceneRequest): Json<Drawing>;

/** Draws the regions that a step or a decision compares, side by side. */
align(request: AlignmentRequest): Json<Drawing>;

findStep(anchor: StepAnchor): FoundStep;

/** What a link calls the block with this id. */
blockAnchor(id: number): BlockAnchor | null;

/** Finds names in the module after `step`. Those in the function `near` come first. */
search(step: number, query: string, near: string): Array<Hit>;

/** Tries what would make the pass decide otherwise. */
remedy(decision: number): RemedyEntry | null;

/** Tries values of the option that tips a decision's ledger. */
sliderRange(decision: number, ledger: number): SliderRange | null;

/** The whole module after that many steps. */
moduleText(step: number): string;

dot(step: number, functions: Array<string>): string;

check(step: number, isSinceInput: boolean | null): CheckReport;

measure(request: RunRequest): RunReport;

/** Compares the input with the result, on the call that the request chooses. */
gains(request: RunRequest): Gains;

attempt(request: AttemptRequest): Json<AttemptReport>;

/** The weights of the branch that ends the block with this id. */
weights(step: number, block: number): BranchWeights;

/** Tests each `@tgt` of the input against its `@src`. */
compareRewrites(): Array<Finding>;
}

export type Accent = "plain" | "focus" | "dashed" | "faint" | "hidden";

export type Agreement = "same" | "unknown" | "differs";

export type AlignedColumn = { function: string, lines: Array<AlignedLine>, };

export type AlignedLine = { id: number,
/**
 * The name of its block, where that is not the block of the line above.
 */
label: string | null, words: Array<AlignedWord>,
/**
 * The step's remarks on it.
 */
notes: Array<string>,
/**
 * The lines of the C that it comes from.
 */
cLines?: Array<number>, };

export type AlignedTable = { columns: Array<AlignedColumn>,
/**
 * How many more regions there are.
 */
omitted: number,
/**
 * The first row that does not match.
 */
breaksAt: number | null, };

export type AlignedWord = {
/**
 * It `differs` if it is a constant, a callee, an operation, a flag or a type that not all columns have,
 * or an operand that breaks the match.
 */
token: Token,
/**
 * Corresponding values share it. Roles are counted from one, in the order of the first column.
 */
role: number | null, };

export type AlignmentRequest = { step: number,
/**
 * The index of a decision whose alignment is wanted, in place of the step's.
 */
decision: number | null, detail: boolean, };

/**
 * Links spell these, so none may be renamed.
 */
export type Analysis = "dominators" | "post-dominators" | "frontiers" | "loops" | "liveness" | "def-use" | "memory-ssa" | "call-graph" | "known-bits" | "ranges";

export type AnswerKind = "transformation" | "analysis" | "rules";

/**
 * Where there are problems, there is nothing else.
 */
export type AttemptReport = { problems: Array<Problem>,
/**
 * Against the input.
 */
check: CheckReport | null,
/**
 * Whether its functions are those of the result, but for names and the order of blocks.
 */
isResult: boolean,
/**
 * Whether they are those of the input, in the same sense.
 */
isInput: boolean,
/**
 * Those that can be drawn: both versions have them.
 */
functions: Array<string>, scene: Scene | null,
/**
 * Of the input, the result and the attempt. An answer to a task has no result beside it.
 */
run: RunReport | null, };

export type AttemptRequest = {
/**
 * The user's edited copy of the module.
 */
text: string,
/**
 * Whether the graph is compared with the passes' result, rather than with the input.
 */
isAgainstResult: boolean,
/**
 * The text answers a task, which has no passes, and whose grade has the check.
 */
isAnswer: boolean,
/**
 * The function to draw. Without one, the first that differs.
 */
drawn: string | null, detail: boolean, reveal: Array<number>,
/**
 * As for a scene.
 */
room: Size | null, run: RunRequest, };

export type Blame = "text" | "logic" | "limit";

/**
 * Names a block, without the `@` and the `%`. No name is used twice in a run.
 */
export type BlockAnchor = { function: string, block: string, };

export type BlockBox = {
/**
 * The same at every step of a run.
 */
id: number,
/**
 * The block that this one was cloned from.
 */
origin: number | null,
/**
 * Shared by an original and all its clones.
 */
family: number,
/**
 * The label, without `%` or `:`, shortened if it is very long.
 */
name: string, rect: Rect, mark: Mark, inFocus: boolean,
/**
 * Whether a path leads here from the entry.
 */
isReachable: boolean,
/**
 * The pass has found no edge into it executable.
 */
isFaint: boolean,
/**
 * It shows only its name. Name it in `reveal` to get its rows.
 */
isFolded: boolean,
/**
 * The number of blocks in the folded loop, the group or the chain that it heads, or zero.
 */
standsFor: number,
/**
 * How many loops hold it.
 */
loopDepth: number, rows: Array<Row>, gauge: Gauge | null,
/**
 * Where the block, or for a clone its original, stands in the source.
 */
source: LineRange | null,
/**
 * The lines of the C that it comes from.
 */
cLines?: Array<number>,
/**
 * Edges come to it from blocks that are left out.
 */
hasHiddenPredecessors: boolean, hasHiddenSuccessors: boolean, };

export type BlockFacts = { name: string, successors: Array<string>, instructions: Array<InstructionFacts>, };

/**
 * Where the total must stay.
 */
export type Bound = "below" | "atMost";

/**
 * A branch or a switch of the input.
 */
export type BranchWeights = { id: number,
/**
 * "the branch on %c in %loop".
 */
subject: string,
/**
 * For each edge, its label and its weight. Without weights, its estimated share of 100.
 */
ways: Array<[string, number]>, hasWeights: boolean, };

/**
 * A file's bytes, which cross in one copy and not one by one.
 */
export type Bytes = Uint8Array;

/**
 * An arrow from a calling row to the callee's signature.
 */
export type CallEdge = {
/**
 * Unique in the scene, and the same from step to step.
 */
key: string,
/**
 * The id of the calling instruction.
 */
call: number, callee: string, mark: Mark, inFocus: boolean, points: Array<Point>, path: string, };

/**
 * What there is to choose from.
 */
export type Catalog = { passes: Array<PassEntry>, presets: Array<Preset>,
/**
 * What is done to loops before any loop pass, for someone who skips those steps.
 */
loopPreparation: string, };

export type CheckReport = {
/**
 * There are no findings if nothing has changed that the input's functions can reach.
 */
findings: Array<Finding>,
/**
 * How many more functions could have changed, and were not tested.
 */
unchecked: number, };

export type Choice = { label: string, isRight: boolean, };

export type Counterexample = {
/**
 * The input in words, such as "@f(%n = 3) with @flag = 1".
 */
call: string,
/**
 * The arguments as a user would type them. Together with `surroundings`, which holds the rest of the
 * input in a private form, they let the input be run again.
 */
arguments: Array<string>, surroundings: string,
/**
 * `before` and `after` say what each version does, as in "returns 5".
 */
before: string, after: string, };

/**
 * How often blocks ran and edges were taken, by the blocks' ids. What is left out never ran.
 */
export type Counts = { blocks: Array<[number, number]>, edges: Array<[number, number, number]>,
/**
 * Those of the step before, for the picture of it.
 */
earlier: Counts | null, };

export type DecisionEntry = {
/**
 * Its place among all the decisions of the run, from zero.
 */
index: number,
/**
 * The index of the decision that this one is a footnote to.
 */
under: number | null,
/**
 * The step whose module the decision is about. It may belong to an earlier stage, or be zero.
 */
step: number, function: string, subjectKind: SubjectKind,
/**
 * The function, the header of the loop or region, or the instruction.
 */
subject: Mention, verdict: VerdictEntry,
/**
 * A stable code, as in `unswitch.too-costly`.
 */
reason: string, text: string, blame: Mention | null, ledgers: Array<LedgerEntry>,
/**
 * Trying one takes further runs, so the page asks for it apart.
 */
remedy: RemedyEntry | null,
/**
 * It sets regions of code side by side.
 */
isAligned: boolean, };

export type DecodedFile = { text: string,
/**
 * How it was read, if not as UTF-8.
 */
note: string | null, };

/**
 * A graph of names, with coordinates of its own.
 */
export type Diagram = { title: string, bounds: Rect, nodes: Array<DiagramNode>, edges: Array<DiagramEdge>, };

export type DiagramEdge = {
/**
 * Places among the nodes.
 */
from: number, to: number, path: string, };

export type DiagramNode = { label: string,
/**
 * The id of the block that it stands for.
 */
block: number | null,
/**
 * The name of the function that it stands for, if that has a body. With neither, there is nothing to show.
 */
function: string | null,
/**
 * The diagram is drawn for its sake.
 */
isSubject: boolean, rect: Rect, };

/**
 * A line with only `before` is gone after the step; a line with only `after` is new.
 */
export type DiffLine = {
/**
 * The line's number within its function before the step.
 */
before: number | null, after: number | null,
/**
 * The instruction or the block that the line defines.
 */
id: number | null, mark: Mark, inFocus: boolean, tokens: Array<Token>,
/**
 * The lines of the C that it comes from.
 */
cLines?: Array<number>, };

/**
 * One step, in one of the three views, or with its regions lined up.
 */
export type Drawing = { "view": "graph", scene: Scene, } | { "view": "sides", sides: Sides, } | { "view": "text", diff: TextDiff, } | { "view": "aligned", table: AlignedTable, };

export type DrawnEdge = { path: string, accent: Accent, };

/**
 * A step's figure, with coordinates of its own.
 */
export type DrawnFigure = { title: string, isDirected: boolean, bounds: Rect, nodes: Array<DrawnNode>, edges: Array<DrawnEdge>, };

export type DrawnNode = { label: string, rect: Rect, accent: Accent, colour: number | null, };

/**
 * All the edges from one block to another, drawn as one arrow.
 */
export type Edge = {
/**
 * Unique in the scene, and the same from step to step.
 */
key: string, from: number, to: number, kind: EdgeKind, mark: Mark,
/**
 * A later step will make this edge.
 */
isPlanned: boolean,
/**
 * What the pass believes so far, if it asks that question.
 */
isExecutable: boolean | null,
/**
 * It runs upwards: to a loop's header, or round an irreducible cycle.
 */
isBack: boolean,
/**
 * The route, from the border of `from` to the tip of the arrow on the border of `to`.
 */
points: Array<Point>,
/**
 * The route as SVG path data, smoothed.
 */
path: string,
/**
 * It ends in the gauge's text.
 */
label: EdgeLabel | null, gauge: Gauge | null, };

export type EdgeKind = "jump" | "true" | "false" | "case" | "unwind";

export type EdgeLabel = { text: string,
/**
 * The left end of the text, halfway up its letters. There is room for it at four fifths of the font size.
 */
at: Point, };

/**
 * Why the chosen fact holds, or does not.
 */
export type FactAnswer = { text: string,
/**
 * The problem's facts, by their numbers.
 */
offers: Array<FactOffer>, };

/**
 * An arrow of an analysis, between blocks or lines of one function.
 */
export type FactArrow = { from: number, to: number,
/**
 * It lies on an edge of the graph.
 */
isEdge: boolean, ends: [Point, Point], path: string, };

/**
 * One fact of one data-flow set.
 */
export type FactChoice = { block: number, port: Port, fact: number, };

export type FactOffer = { name: string,
/**
 * It is in the chosen set.
 */
holds: boolean, };

export type FactShape = "set" | "map" | "list" | "atom";

export type FactorLine = { label: string, factor: number, };

/**
 * What the check found for one function.
 */
export type Finding = {
/**
 * The function's name, with its `@`.
 */
function: string, agreement: Agreement,
/**
 * The verdict in words, such as "same on 64 inputs, covering 5 of 6 blocks". It also says what was tried
 * and what was not, or why there is no verdict.
 */
text: string, example: Counterexample | null, };

/**
 * What an analysis, or the step, has to say about the leading function as a whole.
 */
export type Findings = {
/**
 * Why there is little to see.
 */
remark: string | null, diagram: Diagram | null, figures: Array<DrawnFigure>,
/**
 * The step shows a fixed point, whose facts can each be explained.
 */
hasFactsToAsk: boolean, answer: FactAnswer | null, };

/**
 * The fingerprints of the C and of the IR, from when the one compiled to the other.
 */
export type Fingerprints = { c: string, source: string, };

/**
 * How much of a function is drawn.
 */
export type Fold = "whole" | "skeleton" | "excerpt" | "neighbourhood";

/**
 * Where a link's step is in this run.
 */
export type FoundStep = { step: number,
/**
 * What to tell the user where the step is gone, and `step` is the nearest.
 */
notice: string | null, };

export type FunctionEntry = {
/**
 * As it is spelt after the `@`.
 */
name: string,
/**
 * There is none for a function that a pass made.
 */
source: LineRange | null,
/**
 * The line of the C at which it starts.
 */
cLine: number | null, };

export type FunctionFacts = { name: string, parameters: Array<string>, variables: Array<string>,
/**
 * Each with the names of what it is computed from.
 */
expressions: Array<[string, Array<string>]>, blocks: Array<BlockFacts>, };

/**
 * What a run has gained.
 */
export type Gains = {
/**
 * The input, the prepared input if there is one, and the result.
 */
versions: Array<Version>,
/**
 * The call that was run in each version. There is none unless all came to their end.
 */
call: string | null,
/**
 * What runs less often in the result than in the version before it.
 */
headlines: Array<string>, };

/**
 * How often a block runs or an edge is taken.
 */
export type Gauge = {
/**
 * From zero to one. An edge's is its probability; a block's is its share of the function's hottest.
 */
share: number, text: string,
/**
 * The same in a sentence.
 */
detail: string, };

export type GoalResult = { goal: string, isMet: boolean,
/**
 * What was measured, in words that follow the goal: "it is 3". It is empty where there is nothing to add.
 */
found: string, };

export type Grade = { status: Status, feedback: string, goals: Array<GoalResult>,
/**
 * What is wrong, at its place in the answer.
 */
problems: Array<Problem>,
/**
 * The test of the transformed program against the task's.
 */
check: CheckReport | null, rules: Array<RuleResult>, };

/**
 * One function.
 */
export type Graph = {
/**
 * The name as it is spelt after the `@`.
 */
function: string, mark: Mark,
/**
 * The step is not about it, but steps nearby are.
 */
isBystander: boolean, fold: Fold,
/**
 * How many blocks an excerpt leaves out.
 */
hiddenBlocks: number,
/**
 * Holds the signature and the whole graph.
 */
frame: Rect, signature: Signature,
/**
 * A loop comes before the loops in it.
 */
loops: Array<LoopBox>, blocks: Array<BlockBox>, edges: Array<Edge>, arrows: Array<FactArrow>, };

/**
 * The character grid. A row's first character starts `padding` to the right of its box's left side.
 */
export type Grid = {
/**
 * The size at which a monospace font that advances 0.6 em fits the grid.
 */
fontSize: number, charWidth: number, rowHeight: number, padding: number,
/**
 * The height of the strip at the top of a block that holds its name.
 */
titleHeight: number, };

export type Hit = { kind: string, name: string, function: string,
/**
 * Of the block or the instruction. For a function or an argument, that of the entry.
 */
id: number, };

export type InsideOutline = {
/**
 * The number of the pass in the log, from one.
 */
number: number, pass: string, endsAtLlvmsCode: boolean, };

export type InstructionFacts = { opcode: string, name: string | null, type: string,
/**
 * An integer is written in decimal.
 */
operands: Array<string>, predicate: string | null, flags: Array<string>, reads: Array<string>, writes: string | null, isPartial: boolean, definition: string | null, expression: string | null, text: string, };

/**
 * A large answer, as one JSON string that the receiver parses. Building its objects through a call into
 * JavaScript for each field, and then cloning them out of the worker, takes longer.
 */
export type Json<T> = { json: string,
/**
 * It is never there. It only tells the type checker what the string holds.
 */
content?: T, };

/**
 * The rows' sum, times each factor and rounded down, is `total`.
 */
export type LedgerEntry = { title: string, rows: Array<LedgerLine>, factors: Array<FactorLine>, total: number, limit: LimitEntry, isWithinLimit: boolean,
/**
 * Whose costs these are.
 */
basis: string, };

export type LedgerLine = { label: string, instruction: Mention | null, amount: number, };

/**
 * An example: a `.ll` file whose opening comment says what to do with it.
 */
export type Lesson = {
/**
 * Empty if the header has none.
 */
title: string,
/**
 * The heading that the menu lists it under.
 */
topic: string,
/**
 * What textbooks call its subject. The menu's search finds it by these too.
 */
keywords: string,
/**
 * Empty if the header names no pipeline.
 */
stages: Array<Stage>,
/**
 * What its pipeline asks of `opt` that has no effect here.
 */
warnings: Array<string>,
/**
 * What to watch for.
 */
watch: string,
/**
 * Something for the student to try.
 */
exercise: string,
/**
 * Each with the number or the kind of the steps that it is for.
 */
notes: Array<[string, string]>,
/**
 * The file without its header and its C.
 */
source: string, c: string | null, };

/**
 * A file's two texts.
 */
export type LessonFile = {
/**
 * The header and the IR.
 */
source: string, c: string | null, };

/**
 * What a ledger's total is held against.
 */
export type LimitEntry = { label: string, amount: number,
/**
 * How the amount adds up. There may be none.
 */
rows: Array<LedgerLine>, bound: Bound,
/**
 * An option of the deciding pass that tips the balance.
 */
option: string | null, };

/**
 * Lines of the source, counted from one; `last` is included.
 */
export type LineRange = { first: number, last: number, };

export type Link = { source: string,
/**
 * The C or C++ that `source` was compiled from.
 */
c: string | null,
/**
 * It is there while one of the two texts has been edited since they matched.
 */
lastMatch: Fingerprints | null, stages: Array<Stage>,
/**
 * Without one, the page chooses.
 */
notation: Notation | null, view: View,
/**
 * Whether attributes, alignments, metadata and debug records are shown.
 */
detail: boolean,
/**
 * Whether probabilities are drawn at every step, and not only at those that are about them.
 */
heat: boolean,
/**
 * The analysis that is laid over the graph.
 */
analysis: Analysis | null,
/**
 * The function that the user chose; without one, the view follows the step.
 */
function: string | null,
/**
 * Without one, the input is shown.
 */
step: StepAnchor | null,
/**
 * What is shown in place of that step, which is the last of those that it sums up.
 */
summary: Summary | null,
/**
 * The function that the cursor, Find or a decision has brought on screen. Unlike `function`, it hides no steps.
 */
shownFunction: string | null,
/**
 * The user's choice between aligned regions and `view`. Without one, the step decides.
 */
aligned: boolean | null,
/**
 * The decision whose regions are aligned in place of the step's, by its place among the run's decisions.
 */
alignedDecision: number | null,
/**
 * Whether the user has turned off the probabilities that the step asks for.
 */
heatDismissed: boolean,
/**
 * The blocks that are shown by their names alone.
 */
foldedBlocks: Array<BlockAnchor>,
/**
 * The headers of the loops that are shown as one block.
 */
foldedLoops: Array<BlockAnchor>,
/**
 * The blocks that are shown in full, even where the window is small.
 */
unfoldedBlocks: Array<BlockAnchor>,
/**
 * The functions that are shown in full, even where the window is small.
 */
unfoldedFunctions: Array<string>,
/**
 * For a log of LLVM's, the number of the pass in whose place ours is run. `step` is then one of ours.
 */
inside: number | null,
/**
 * The level, such as `-O2`, at which the page's clang has made the log in `source` from the C.
 */
clangLevel: string | null,
/**
 * An answer to the task in `source` that has been handed in.
 */
answer: string | null,
/**
 * Whether a task is open in the editor, as its teacher sees it, and not as a student does.
 */
editsTask: boolean, };

/**
 * What is particular to a run that comes from a log of LLVM's.
 */
export type LogOutline = {
/**
 * Each dump had the whole module.
 */
isWhole: boolean,
/**
 * For each pass of the log, ours that one can step inside with.
 */
ourPasses: Array<string | null>,
/**
 * It is there if the steps are those of our pass, and not the log's own.
 */
inside: InsideOutline | null, };

/**
 * How far the condensing of a log has come.
 */
export type LogProgress = {
/**
 * From 0 to 1.
 */
share: number,
/**
 * It is there at the end, unless no dump held a whole function.
 */
condensed: string | null, };

export type LoopBox = {
/**
 * The id of the header block, which names the loop from step to step.
 */
header: number,
/**
 * One for an outermost loop.
 */
depth: number, rect: Rect,
/**
 * It is `removed` if it is no longer a loop after the step, and `moved` if its depth has changed.
 */
mark: Mark, };

/**
 * What a step did to something.
 */
export type Mark = "kept" | "added" | "removed" | "changed" | "moved" | "cloned";

export type Measurement = {
/**
 * A word or a value: "42", "exit 1", "undefined".
 */
result: string,
/**
 * What went wrong, if the function did not return or exit.
 */
trouble: string | null,
/**
 * The id of the instruction to blame for that.
 */
blame: number | null,
/**
 * The start of what it printed, with a line for each call of a declared function.
 */
output: string,
/**
 * Whether all of that is as in the first version, as far as both got if one was cut off.
 */
hasSameOutput: boolean,
/**
 * The declared functions and variables for which something was made up.
 */
standIns: Array<string>,
/**
 * Executed, but for phis and jumps.
 */
instructions: number,
/**
 * Those that have a choice.
 */
branches: number,
/**
 * But for intrinsics.
 */
calls: number, loads: number, stores: number,
/**
 * The loads and stores of spill slots. There is no number unless registers have been allocated.
 */
spills: number | null,
/**
 * How many instructions the module has.
 */
size: number, };

export type MemoryRow = {
/**
 * As C would write it: `*%p`, `%a[3]`, `@count`.
 */
location: string, atStart: string,
/**
 * One value for each run.
 */
atEnd: Array<string>, };

/**
 * The locations whose value some run has changed.
 */
export type MemoryTable = {
/**
 * Those in which the runs differ come first.
 */
rows: Array<MemoryRow>,
/**
 * How many more locations have changed.
 */
omitted: number, };

/**
 * Something in the program that a decision points at.
 */
export type Mention = { function: string,
/**
 * The id of the block or instruction in a scene. A function has none.
 */
id: number | null,
/**
 * A name, or an instruction's text.
 */
text: string, sourceLine: number | null,
/**
 * The lines of the C that it comes from.
 */
cLines?: Array<number>, };

export type ModuleSize = { instructions: number,
/**
 * By the target's costs, as the outliner weighs code.
 */
codeSize: number, };

/**
 * Links spell these, so none may be renamed.
 */
export type Notation = "llvm" | "textbook";

export type OptionEntry = { name: string, help: string,
/**
 * Its type is the option's type.
 */
default: OptionValue,
/**
 * It takes fractions. JavaScript cannot tell that from the default.
 */
isRatio: boolean,
/**
 * A text must be one of these, unless there are none.
 */
choices: Array<string>, };

export type OptionValue = boolean | number | number | string;

/**
 * There is an outline exactly when there is no diagnostic.
 */
export type Outcome = { diagnostics: Array<Problem>, outline: Outline | null,
/**
 * What was wrong with the source without stopping the run, such as debug info that was dropped.
 */
warnings: Array<string>,
/**
 * If the source opens with a lesson's header.
 */
lesson: Lesson | null,
/**
 * How long each stage took, with the recording of its steps. It is empty in a session without a clock.
 */
stageMilliseconds: Array<number>, };

/**
 * All that a run did and decided, without the pictures.
 */
export type Outline = {
/**
 * The functions that have a body at some step.
 */
functions: Array<FunctionEntry>,
/**
 * The one that the input is shown by.
 */
openingFunction: string | null, stages: Array<StageOutline>, stepCount: number,
/**
 * The numbers of the first and the last step of each run of steps that only prepare.
 */
preparations: Array<[number, number]>, sizeBefore: ModuleSize, sizeAfter: ModuleSize,
/**
 * The pass that the pipeline is about, if it left everything alone. A long run is about no one pass.
 */
idleStage: number | null,
/**
 * Each mangled name, with what it stands for.
 */
readableNames: Array<[string, string]>,
/**
 * Whether the input has an `@src` and a `@tgt`, which the check of step zero compares.
 */
hasRewrites: boolean,
/**
 * The number of instructions in the module at the start, and after each step. Only a long run has these.
 */
sizes: Array<number>, log: LogOutline | null, };

/**
 * A function and one of its parameters, as the text spells them after the `@` and the `%`.
 */
export type Parameter = { function: string, name: string, };

export type ParameterEntry = { name: string, ty: string, argument: string, problem: string | null, };

export type PassEntry = { name: string, summary: string,
/**
 * The part of a course that the pass belongs to.
 */
topic: string, options: Array<OptionEntry>,
/**
 * A pipeline that has this pass is about it.
 */
isMain: boolean,
/**
 * For a pass that prepares for others, what it does, for someone who skips its steps.
 */
preparation: string | null, };

/**
 * A block on the executed path, or what is left of one after a call.
 */
export type PathStop = { function: string, block: number, name: string, depth: number, isResumed: boolean,
/**
 * Each name with its value.
 */
values: Array<[string, string]>, };

export type Place = {
/**
 * From one.
 */
line: number,
/**
 * From one, in characters.
 */
column: number,
/**
 * The span's start, in UTF-16 code units from the start of the source.
 */
from: number, to: number, };

export type Point = { x: number, y: number, };

/**
 * The start of a block, or its end.
 */
export type Port = "in" | "out";

/**
 * A ready-made pipeline.
 */
export type Preset = { id: string, title: string, summary: string, stages: Array<Stage>, };

export type Problem = { message: string,
/**
 * There is none where the fault is not in the source, as with an unknown pass.
 */
place: Place | null, };

/**
 * How many instructions a run has had, and how many it may have.
 */
export type Progress = { done: number, limit: number, };

export type Question = { text: string, choices: Array<Choice>,
/**
 * The answer is the set of all right choices, which may be empty. Otherwise any one of them will do.
 */
wantsAll: boolean, };

/**
 * `x` and `y` are the top left corner.
 */
export type Rect = { x: number, y: number, width: number, height: number, };

export type RemedyEntry = {
/**
 * What a button would say.
 */
label: string,
/**
 * The whole pipeline, with the remedy applied.
 */
stages: Array<Stage>,
/**
 * The text, if the remedy changes that too.
 */
source: string | null,
/**
 * The text now marks these `noalias`, so its C should say `restrict`.
 */
restricted?: Array<Parameter>,
/**
 * Whether the pass then does more. If not, the remedy only lets it give its own reasons.
 */
suffices: boolean, };

/**
 * One row of text. A long instruction takes several.
 */
export type Row = {
/**
 * Unique in the scene, and the same from step to step, even where the row moves to another block.
 */
key: string, role: RowRole,
/**
 * The instruction that the row shows or annotates.
 */
id: number | null, mark: Mark, inFocus: boolean,
/**
 * The top of the row.
 */
y: number, tokens: Array<Token>,
/**
 * The source line of the instruction, or for a clone of its original.
 */
sourceLine: number | null,
/**
 * The lines of the C that it comes from.
 */
cLines?: Array<number>,
/**
 * The other instructions that the textbook's notation writes in this row.
 */
parts?: Array<number>, };

export type RowRole = "code" | "ghost" | "planned" | "note" | "odds" | "fact" | "elided";

export type RuleResult = { line: number, rule: string,
/**
 * `pass`, `wrong` or `undecided`.
 */
status: Status,
/**
 * These words follow "The rule".
 */
verdict: string, };

/**
 * One function on one input, in several versions of the module.
 */
export type RunReport = { function: string,
/**
 * Those of the input, any of which can be run.
 */
functions: Array<string>, parameters: Array<ParameterEntry>,
/**
 * What the input has besides its arguments: "@flag = 1".
 */
surroundings: string,
/**
 * The input's comes first. There are none while an argument has a problem.
 */
measurements: Array<Measurement>,
/**
 * Where an `@src` and its `@tgt` were run in place of two steps, their names.
 */
rewrite: [string, string] | null,
/**
 * It is empty unless every version has come to its end.
 */
memory: MemoryTable,
/**
 * If a version ran out of the fuel that was asked for, and the page allows more.
 */
progress: Progress | null,
/**
 * What runs less often in the last version than in the first, or than after the steps that only prepare.
 */
headlines: Array<string>,
/**
 * Of the last version.
 */
counts: Counts | null, path: Array<PathStop>, isPathCut: boolean, };

export type RunRequest = { step: number,
/**
 * Without one: `main`, or else the outermost caller of the function that the step is about.
 */
function: string | null,
/**
 * A function that has none here gets arguments that show what it does.
 */
typed: Array<TypedArguments>,
/**
 * What the program reads.
 */
input: string,
/**
 * The most instructions that each version may run. Without a number, as many as the page allows.
 */
fuel: number | null, };

/**
 * A function that answers the solver's calls of a script. An answer that is no script needs none.
 */
export type Sandbox = ((call: ScriptCall) => ScriptReply) | null;

/**
 * Every coordinate is absolute, in pixels at zoom 1.
 */
export type Scene = { width: number, height: number, grid: Grid,
/**
 * The functions, side by side: callers before their callees.
 */
graphs: Array<Graph>, calls: Array<CallEdge>,
/**
 * The names of the step's other functions, for which there is no room.
 */
omitted: Array<string>,
/**
 * Its lines are wrapped sooner than usual, for want of room.
 */
isSqueezed: boolean,
/**
 * What the view should show: all that is in focus or, failing that, all that has changed.
 */
focus: Rect | null, findings: Findings, };

/**
 * Which picture is wanted.
 */
export type SceneRequest = { step: number,
/**
 * What to draw in place of that step, whatever the view.
 */
summary: Summary | null,
/**
 * A function to bring to the fore. Where it has no part in the step, it is shown alone.
 */
function: string | null,
/**
 * Whether to show attributes, alignments, metadata and debug records.
 */
detail: boolean,
/**
 * The ids of blocks to show in full, and of instructions not to leave out.
 */
reveal: Array<number>,
/**
 * A line of the source, whose block belongs to a large function's neighbourhood.
 */
line: number | null,
/**
 * The blocks to show by their names alone.
 */
foldedBlocks: Array<BlockAnchor>,
/**
 * The headers of the loops to show as one block.
 */
foldedLoops: Array<BlockAnchor>,
/**
 * The blocks to show in full, beside those in `reveal`.
 */
unfoldedBlocks: Array<BlockAnchor>,
/**
 * The names of functions not to fold.
 */
unfoldedFunctions: Array<string>,
/**
 * How large a scene can be and still be read, in multiples of its font size. Several functions are folded to fit.
 */
room: Size | null,
/**
 * Whether all of the scene must fit `room`, as on a slide. What does not is folded.
 */
isSlide: boolean,
/**
 * Whether to draw probabilities and frequencies.
 */
heat: boolean,
/**
 * Counts to draw in their place.
 */
counts: Counts | null, analysis: Analysis | null,
/**
 * The fact to explain, of those that the step shows.
 */
fact: FactChoice | null, };

/**
 * One adaptor of a pipeline. Neighbouring passes share it if they give it the same id.
 */
export type Scope = {
/**
 * The adaptor as `opt` writes it, such as `cgscc` or `repeat<2>`.
 */
adaptor: string, id: number, };

/**
 * A call of one of the script's parts.
 */
export type ScriptCall = {
/**
 * `direction`, `boundary`, `start`, `meet`, `transfer`, `edge` or `widen`.
 */
part: string,
/**
 * The arguments that are blocks, by their places in the function. They come first.
 */
blocks: Array<number>,
/**
 * The arguments that are facts, by their ids.
 */
facts: Array<number>,
/**
 * This call and those after it are about this function.
 */
function: FunctionFacts | null, };

export type ScriptFailure = { blame: Blame, message: string, line: number | null, };

/**
 * It has either a fact or a failure.
 */
export type ScriptReply = { fact: WrittenFact | null, failure: ScriptFailure | null, };

/**
 * A step as two pictures. `before` marks what will go or change, `after` what has come or changed.
 */
export type Sides = { before: Scene, after: Scene, };

/**
 * The `define` line, above the entry block.
 */
export type Signature = { rect: Rect, rows: Array<Row>, };

export type Size = { width: number, height: number, };

/**
 * Values of an option, among which are some that tip a ledger.
 */
export type SliderRange = { option: string, least: number, most: number, };

/**
 * One pass of a pipeline.
 */
export type Stage = { pass: string,
/**
 * An option that is left out has its default.
 */
options: { [key in string]: OptionValue },
/**
 * In `loop(a,b)`, `b` works on each loop right after `a`, not after `a` is done with all of them.
 */
sharesLoopWalk?: boolean,
/**
 * The adaptors around the pass, outermost first. Without any, the pass has the module to itself.
 */
within?: Array<Scope>, };

export type StageOutline = { pass: string,
/**
 * Their numbers interleave with another stage's where the two share a walk over the loops.
 */
steps: Array<StepEntry>, decisions: Array<DecisionEntry>, };

/**
 * The grader's CSV spells these, so none may be renamed.
 */
export type Status = "pass" | "incomplete" | "undecided" | "wrong" | "unreadable";

/**
 * Names a step by what it is and not by its number, so that a link survives a pass gaining steps.
 */
export type StepAnchor = {
/**
 * The pass's place in the pipeline, from zero.
 */
stage: number, function: string, kind: string,
/**
 * How many steps of this stage, function and kind come before it.
 */
ordinal: number, };

export type StepEntry = { number: number,
/**
 * Holds the step's function and kind.
 */
anchor: StepAnchor, title: string, text: string,
/**
 * A step that changes nothing only points.
 */
changesIr: boolean,
/**
 * The names of the functions that it shows or edits, its own first.
 */
functions: Array<string>, table: Table | null,
/**
 * What predict mode asks before it shows the step.
 */
question?: Question,
/**
 * It is about probabilities.
 */
showsHeat: boolean,
/**
 * It sets regions of code side by side.
 */
isAligned: boolean,
/**
 * The lines of the C that it is about.
 */
cLines?: Array<number>, };

export type SubjectKind = "function" | "loop" | "region" | "instruction";

/**
 * A stop of the timeline that stands for several steps.
 */
export type Summary = "preparation" | "result";

/**
 * Some of a pass's own state, such as a worklist.
 */
export type Table = { title: string, columns: Array<string>, rows: Array<TableRow>, };

export type TableRow = { cells: Array<string>,
/**
 * This step has added it, or is about it.
 */
isNew: boolean, };

export type TaskEntry = { title: string,
/**
 * The paragraphs that say what to do.
 */
statement: Array<string>, kind: AnswerKind, goals: Array<string>,
/**
 * The IR that the student works on.
 */
program: string,
/**
 * The text that an answer starts from.
 */
starter: string,
/**
 * The facts are to be those of a reference, and none has been recorded for this program.
 */
lacksReference: boolean,
/**
 * The program meets all goals as it stands.
 */
isMetAlready: boolean,
/**
 * The function and the arguments of the first call whose instructions a goal counts.
 */
call: [string, Array<string>] | null, };

/**
 * It has either a task or problems.
 */
export type TaskReading = { task: TaskEntry | null, problems: Array<Problem>, };

/**
 * A step as a unified diff of the functions that it touches.
 */
export type TextDiff = { lines: Array<DiffLine>, };

export type Token = {
/**
 * Spaces included: a row is its tokens' texts, end to end.
 */
text: string, kind: TokenKind,
/**
 * For a value or a label, the id of its definition.
 */
id?: number,
/**
 * Shared by that definition, its original and all their clones.
 */
family?: number,
/**
 * What the glossary explains it under.
 */
term?: string,
/**
 * A click asks why this fact holds, or does not.
 */
fact?: FactChoice,
/**
 * Whether this is where a changed line differs from its other version, or what a set has just gained.
 */
differs: boolean, };

export type TokenKind = "definition" | "value" | "label" | "global" | "opcode" | "keyword" | "type" | "constant" | "metadata" | "note" | "plain";

export type TypedArguments = { function: string, arguments: Array<string>,
/**
 * Those of a counterexample, or empty.
 */
surroundings: string, };

export type VerdictEntry = "transformed" | "leftAlone";

export type Version = { title: string,
/**
 * How many instructions the module has.
 */
size: number,
/**
 * How many instructions the call ran, but for phis and jumps.
 */
executed: number | null, };

export type View = "graph" | "sides" | "text";

export type WrittenFact = {
/**
 * Equal values have equal numbers.
 */
id: number, shape: FactShape, members: Array<string>, };
