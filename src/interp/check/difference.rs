//! The result of comparing two runs.

#[derive(Default)]
pub struct Difference {
    /// What the two do, in words that follow the function's name. `None` stands for how each ends.
    pub behaviors: [Option<String>; 2],
    /// The second has undefined behaviour, poison or undef where the first has none.
    pub is_less_defined: bool,
    /// Why the difference may be no fault.
    pub doubt: Option<String>,
}

/// `Ok` means that the second run refines the first.
pub type Refines = Result<(), Difference>;
