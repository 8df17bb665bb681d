//! The boundary to JavaScript.

#[cfg(test)]
mod typescript;
