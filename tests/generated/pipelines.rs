//! Random pipelines, drawn from the pass table as `--help` prints it, so that no new pass is left out.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::common::stepopt;

/// The first asks for wrong code, as it does in LLVM. The second would only waste the run.
const LEFT_ALONE: [&str; 2] = ["freeze-loop-unswitch-cond", "disable-partial-inlining"];

/// A stage with some of its options changed.
fn stages(pass: &str, help: &str) -> BoxedStrategy<String> {
    let mut settings = Vec::new();
    for line in help.lines().filter_map(|line| line.strip_prefix("      ")).filter(|it| !it.starts_with(' '))
    {
        let (chance, values) = match line.strip_prefix('-').and_then(|flag| flag.split_once('=')) {
            Some((name, _)) if LEFT_ALONE.contains(&name) => continue,
            Some((name, "true")) => (0.15, vec![format!("{name}=false")]),
            Some((name, "false")) => (0.35, vec![format!("{name}=true")]),
            Some((name, default)) => match (default.parse::<i32>(), default.parse::<f64>()) {
                (Ok(number), _) => (0.15, [0, 1, 3 * number].map(|it| format!("{name}={it}")).into()),
                (_, Ok(_)) => (0.5, [0.0, 0.45].map(|it| format!("{name}={it}")).into()),
                _ => continue,
            },
            None => match line.split(['<', '>']).collect::<Vec<_>>()[..] {
                [_, "registers=N", _] => (0.8, (2..6).map(|count| format!("registers={count}")).collect()),
                [_, choice, _] if let Some((name, values)) = choice.split_once('=') => {
                    (0.5, values.split('|').map(|value| format!("{name}={value}")).collect())
                }
                [_, on, _, _, " (false)"] => (0.7, vec![on.to_owned()]),
                [_, _, _, off, _] => (0.2, vec![off.to_owned()]),
                _ => continue,
            },
        };
        settings.push(proptest::option::weighted(chance, select(values)));
    }
    let (pass, takes_adaptor) = (pass.to_owned(), help.contains("loop-mssa("));
    let stage = move |(settings, is_adapted): (Vec<Option<String>>, bool)| {
        let settings: Vec<String> = settings.into_iter().flatten().collect();
        let stage =
            if settings.is_empty() { pass.clone() } else { format!("{pass}<{}>", settings.join(";")) };
        if takes_adaptor && is_adapted { format!("loop-mssa({stage})") } else { stage }
    };
    (settings, any::<bool>()).prop_map(stage).boxed()
}

/// The flags of a run.
pub fn pipelines() -> impl Strategy<Value = Vec<String>> {
    let help = stepopt(&["--help"], "").success();
    let entries = help.split_once("\nPasses").unwrap().1.split("\n\n").skip(1);
    // The more options a pass has, the more there is to get wrong.
    let stage = proptest::strategy::Union::new_weighted(Vec::from_iter(entries.map(|entry| {
        // An analysis has options too, but changes nothing.
        let weight = if entry.contains("<order=") { 1 } else { entry.lines().count().min(12) as u32 };
        (weight, stages(entry.split_whitespace().next().unwrap(), entry))
    })));
    (prop::bool::weighted(0.3), prop::bool::weighted(0.8), vec(stage, 1..4)).prop_map(
        |(is_profiled, is_ssa, stages)| {
            let passes = format!("-passes={}{}", if is_ssa { "mem2reg," } else { "" }, stages.join(","));
            [passes].into_iter().chain(is_profiled.then(|| "--profile".into())).collect()
        },
    )
}
