//! The textbook's notation reads as C does, and hides nothing that a step is about.

use std::collections::BTreeMap;

use super::*;
use crate::link::Summary;
use crate::scene::{Row, RowRole, Scene, Size, TokenKind};
use crate::trace::Mark;

/// `for (i = 0; i < n; i++) s += a[i];` as clang writes it.
const TOTAL: &str = "
define i32 @total(ptr %a, i32 %n) {
entry:
  %n.addr = alloca i32
  %s = alloca i32
  %i = alloca i32
  store i32 %n, ptr %n.addr
  store i32 0, ptr %s
  store i32 0, ptr %i
  br label %for.cond
for.cond:
  %0 = load i32, ptr %i
  %1 = load i32, ptr %n.addr
  %cmp = icmp slt i32 %0, %1
  br i1 %cmp, label %for.body, label %for.end
for.body:
  %2 = load i32, ptr %s
  %3 = load i32, ptr %i
  %idxprom = sext i32 %3 to i64
  %arrayidx = getelementptr inbounds i32, ptr %a, i64 %idxprom
  %4 = load i32, ptr %arrayidx
  %add = add nsw i32 %2, %4
  store i32 %add, ptr %s
  %5 = load i32, ptr %i
  %inc = add nsw i32 %5, 1
  store i32 %inc, ptr %i
  br label %for.cond
for.end:
  %6 = load i32, ptr %s
  ret i32 %6
}
!llvm.ident = !{}";

fn in_textbook(source: &str, pipeline: &str) -> Run {
    let mut run = run(source, pipeline);
    run.set_notation(Notation::Textbook);
    run
}

fn rows(scene: &Scene) -> impl Iterator<Item = &Row> {
    scene.graphs.iter().flat_map(|graph| &graph.blocks).flat_map(|block| &block.rows)
}

fn code(run: &mut Run, step: usize) -> Vec<String> {
    rows(&run.clean_scene(&at(step))).map(|row| text_of(&row.tokens)).collect()
}

/// The lines of a compiled function with this body, whose parameters are `p`, `q`, `x` and `y`.
fn lines_of(body: &str) -> Vec<String> {
    let source = format!(
        "%pair = type {{ i32, i32 }}  @g = global i32 0  declare i32 @h(ptr)
        define i32 @f(ptr %p, ptr %q, i32 %x, i32 %y) {{ {body} }}  !llvm.ident = !{{}}"
    );
    code(&mut in_textbook(&source, ""), 0)
}

#[test]
fn a_loop_reads_as_in_the_textbook_before_and_after_mem2reg() {
    let mut run = in_textbook(TOTAL, "mem2reg");
    assert_eq!(code(&mut run, 0), ["s = 0", "i = 0", "if i < n", "s = s + a[i]", "i = i + 1", "return s"]);
    let result = code(&mut run, usize::MAX);
    for line in ["i₁ = φ(0, i₂)", "s₁ = φ(0, s₂)", "if i₁ < n", "s₂ = s₁ + a[i₁]", "i₂ = i₁ + 1", "return s₁"]
    {
        assert!(result.iter().any(|it| it == line), "{line} is not in {result:?}");
    }
}

#[test]
fn a_read_is_not_written_after_a_write_that_follows_it() {
    assert_eq!(
        lines_of("%a = load i32, ptr %p  store i32 0, ptr %q  ret i32 %a"),
        ["t₁ = *p", "*q = 0", "return t₁"]
    );
    assert_eq!(
        lines_of("%s = alloca i32  %a = load i32, ptr %s  %c = call i32 @h(ptr %s)  ret i32 %a"),
        ["t₂ = s", "t₁ = h(&s)", "return t₂"]
    );
    assert_eq!(
        lines_of("%d = sdiv i32 %x, %y  store i32 1, ptr @g  ret i32 %d"),
        ["t₁ = x / y", "g = 1", "return t₁"]
    );
}

#[test]
fn signedness_grouping_and_odd_accesses_are_spelt_out() {
    let cases = [
        ("%a = sub i32 %x, %y  %b = sub i32 %x, %a  ret i32 %b", "return x - (x - y)"),
        ("%a = add i32 %x, %y  %b = udiv i32 %a, 3  ret i32 %b", "return (x + y) /u 3"),
        ("%a = icmp ult i32 %x, %y  %b = zext i1 %a to i32  ret i32 %b", "return (int) (x <u y)"),
        ("%a = load i8, ptr %p  %b = zext i8 %a to i32  ret i32 %b", "return (int)(unsigned char) *p"),
        (
            "%a = getelementptr i8, ptr %p, i64 4  %b = load i32, ptr %a  ret i32 %b",
            "return *(int *) ((char *) p + 4)",
        ),
        (
            "%a = getelementptr %pair, ptr %p, i64 0, i32 1  %b = load i32, ptr %a  ret i32 %b",
            "return p->field1",
        ),
        ("%a = freeze i32 %x  ret i32 %a", "t₁ = freeze(x)"),
        ("%a = load volatile i32, ptr @g  ret i32 %a", "t₁ = g [volatile]"),
    ];
    for (body, line) in cases {
        assert_eq!(lines_of(body)[0], line);
    }
}

fn all_lessons() -> Vec<Lesson> {
    let files = lesson_files().into_iter().chain(files_in("www/examples"));
    files.map(|file| Lesson::read(&file).unwrap().unwrap()).collect()
}

#[test]
fn every_change_and_every_name_of_a_step_is_in_its_picture() {
    for lesson in all_lessons() {
        let [mut llvm, mut textbook] = [(); 2].map(|()| record(&lesson.source, &lesson.stages).unwrap());
        textbook.set_notation(Notation::Textbook);
        let mut names: BTreeMap<u32, String> = BTreeMap::new();
        for step in steps(&textbook.outline()) {
            let place = format!("{}, step {}", lesson.title, step.number);
            assert!(!step.text.contains(['\u{e000}', '\u{e001}', '\u{e002}']), "{place}");
            let outside_quotes = step.text.split('`').step_by(2).collect::<String>();
            assert!(!outside_quotes.split(' ').any(|word| word.starts_with('%')), "{place}: {}", step.text);

            let plain = llvm.scene(&at(step.number));
            let reveal = plain.graphs.iter().flat_map(|graph| &graph.blocks).map(|block| block.id).collect();
            let scene = textbook.scene(&SceneRequest { reveal, ..at(step.number) });
            let blocks =
                plain.graphs.iter().flat_map(|graph| &graph.blocks).filter(|it| it.mark == Mark::Changed);
            for changed in blocks.flat_map(|block| &block.rows).filter(|row| row.mark != Mark::Kept) {
                let Some(id) = changed.id else { continue };
                let own =
                    Vec::from_iter(rows(&scene).filter(|row| row.id == Some(id) || row.parts.contains(&id)));
                assert!(
                    own.iter().any(|row| row.mark != Mark::Kept),
                    "{place}: {}",
                    text_of(&changed.tokens)
                );
                if changed.tokens.iter().any(|token| token.differs) && changed.mark == Mark::Changed {
                    let differs = own.iter().flat_map(|row| &row.tokens).any(|token| token.differs);
                    assert!(differs, "{place}: {}", text_of(&changed.tokens));
                }
            }

            for graph in &scene.graphs {
                let own =
                    graph.blocks.iter().flat_map(|block| &block.rows).filter(|row| row.role == RowRole::Code);
                let defined = own.flat_map(|row| &row.tokens).filter(|it| it.kind == TokenKind::Definition);
                let mut owners: BTreeMap<&str, u32> = BTreeMap::new();
                for token in defined.filter(|token| !token.text.starts_with('%')) {
                    let id = token.id.unwrap();
                    assert_eq!(*names.entry(id).or_insert(token.text.clone()), token.text, "{place}");
                    assert_eq!(*owners.entry(&token.text).or_insert(id), id, "{place}: {}", token.text);
                }
            }
        }
    }
}

#[test]
fn every_slide_fits_its_room() {
    let room = Size { width: 48, height: 38 };
    for lesson in all_lessons() {
        let mut run = record(&lesson.source, &lesson.stages).unwrap();
        run.set_notation(Notation::Textbook);
        for step in 0..=run.outline().step_count {
            let scene = run.scene(&SceneRequest { room: Some(room), is_slide: true, ..at(step) });
            let scale =
                Size { width: scene.width, height: scene.height }.scale_to_fit(scene_spec::in_pixels(room));
            assert!(scale >= 0.8, "{}, step {step}: {scale}", lesson.title);
        }
    }
}

#[test]
fn a_summary_has_no_marks() {
    let mut run = in_textbook(TOTAL, "mem2reg,loop-rotate");
    let [[1, prepared], ..] = run.outline().preparations[..] else { panic!("the run starts by preparing") };
    assert!(in_textbook(TOTAL, "mem2reg").outline().preparations.is_empty());
    for (step, summary) in [(prepared, Summary::Preparation), (usize::MAX, Summary::Result)] {
        let scenes =
            match run.draw(crate::link::View::Text, &SceneRequest { summary: Some(summary), ..at(step) }) {
                Drawing::Graph { scene } => vec![scene],
                Drawing::Sides { sides } => vec![sides.before, sides.after],
                _ => Vec::new(),
            };
        assert_eq!(scenes.len(), if summary == Summary::Result { 2 } else { 1 });
        assert!(scenes.iter().flat_map(rows).all(|row| row.mark == Mark::Kept && !row.in_focus));
    }
}

#[test]
fn a_lesson_file_gives_up_its_c_and_takes_it_back() {
    let file =
        "; title: T\n; pipeline: dce\n\n;| int f(void) {\n;|\n;|   return 0;\n;| }\n\ndeclare void @f()\n";
    let parts = LessonFile::split(file);
    assert_eq!(parts.c.as_deref(), Some("int f(void) {\n\n  return 0;\n}\n"));
    assert_eq!(parts.source, "; title: T\n; pipeline: dce\n\ndeclare void @f()\n");
    assert_eq!(parts.join(), file);
    assert_eq!(LessonFile::split(&file.replace('\n', "\r\n")).c, parts.c);
    assert_eq!(
        LessonFile::split(&LessonFile { source: "; a comment\n".into(), ..parts.clone() }.join()).c,
        parts.c
    );
}
