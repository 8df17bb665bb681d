// What a worker needs for tasks beside the engine. It is fetched at the first such call.

export { gradeOn, sandboxFor, setExam, withReference } from "../../package/grading/exam.ts";
export { gradeFile } from "../../package/grading/files.ts";
