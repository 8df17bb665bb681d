//! Writes numbers as `printf` and C++'s streams do.

/// Every digit of a `double` after this many is a zero. Rust itself writes at most 65,535.
const EXACT_DIGITS: usize = 1100;
/// The hexadecimal digits of a `double`'s fraction.
const FRACTION_DIGITS: usize = 13;

#[derive(Clone, Copy, Default)]
pub enum Alignment {
    #[default]
    Right,
    Left,
    /// The padding goes between the sign or the `0x` and the digits.
    Internal,
}

/// A number as text, in the two parts that padding may separate.
pub struct Numeral {
    pub prefix: String,
    pub digits: String,
}

pub fn pad(prefix: &[u8], body: &[u8], width: usize, fill: u8, alignment: Alignment) -> Vec<u8> {
    let padding = vec![fill; width.saturating_sub(prefix.len() + body.len())];
    match alignment {
        Alignment::Right => [&padding, prefix, body].concat(),
        Alignment::Left => [prefix, body, &padding].concat(),
        Alignment::Internal => [prefix, &padding, body].concat(),
    }
}

/// A conversion of `printf`, without its padding.
pub struct Notation {
    /// The conversion's letter, such as `d`, `X` or `g`.
    pub letter: u8,
    /// What stands for the sign of a number that is not negative.
    pub plus: &'static str,
    /// The flag `#`: it shows the radix of an integer, and keeps the point and the zeros of a real number.
    pub is_alternative: bool,
    pub precision: Option<usize>,
}

impl Notation {
    /// `signed` and `unsigned` are the two readings of the same bits.
    pub fn integer(&self, signed: i128, unsigned: u128) -> Numeral {
        let marked = |prefix| if self.is_alternative && unsigned != 0 { prefix } else { "" };
        let (prefix, digits) = match self.letter.to_ascii_lowercase() {
            b'u' => ("", unsigned.to_string()),
            b'o' => ("", format!("{}{unsigned:o}", marked("0"))),
            b'x' => (marked("0x"), format!("{unsigned:x}")),
            b'b' => (marked("0b"), format!("{unsigned:b}")),
            _ => (self.sign(signed < 0), signed.unsigned_abs().to_string()),
        };
        let shows_zero = self.precision != Some(0) || self.letter == b'o' && self.is_alternative;
        let digits = if unsigned != 0 || shows_zero { &digits } else { "" };
        let zeros = "0".repeat(self.precision.unwrap_or(0).saturating_sub(digits.len()));
        self.in_case(prefix.into(), zeros + digits)
    }

    pub fn real(&self, number: f64) -> Numeral {
        let size = number.abs();
        let mut prefix = self.sign(number.is_sign_negative()).to_owned();
        if !size.is_finite() {
            return self.in_case(prefix, size.to_string().to_lowercase());
        }
        let precision = self.precision.unwrap_or(6);
        let (mut digits, exponent) = match self.letter.to_ascii_lowercase() {
            b'f' => (fixed(size, precision), String::new()),
            b'e' => scientific(size, precision),
            b'g' => self.general(size, precision.max(1)),
            _ => {
                prefix += "0x";
                hexadecimal(size, self.precision)
            }
        };
        if self.is_alternative && !digits.contains('.') {
            digits.push('.');
        }
        self.in_case(prefix, digits + &exponent)
    }

    /// Writes a number for `%g`, which is fixed unless the exponent is below -4 or needs more than the
    /// significant digits.
    fn general(&self, size: f64, significant: usize) -> (String, String) {
        let (mut digits, mut exponent) = scientific(size, significant - 1);
        let power: i64 = exponent[1..].parse().expect("it has just been written");
        if (-4..significant as i64).contains(&power) {
            digits = fixed(size, (significant as i64 - 1 - power) as usize);
            exponent.clear();
        }
        (if self.is_alternative { digits } else { without_last_zeros(digits) }, exponent)
    }

    fn sign(&self, is_negative: bool) -> &'static str {
        if is_negative { "-" } else { self.plus }
    }

    fn in_case(&self, mut prefix: String, mut digits: String) -> Numeral {
        if self.letter.is_ascii_uppercase() {
            prefix.make_ascii_uppercase();
            digits.make_ascii_uppercase();
        }
        Numeral { prefix, digits }
    }
}

fn fixed(size: f64, precision: usize) -> String {
    let exact = precision.min(EXACT_DIGITS);
    format!("{size:.exact$}") + &"0".repeat(precision - exact)
}

/// Returns the digits, and the exponent with its `e`.
fn scientific(size: f64, precision: usize) -> (String, String) {
    let exact = precision.min(EXACT_DIGITS);
    let text = format!("{size:.exact$e}");
    let (digits, power) = text.split_once('e').expect("a finite number has an exponent");
    let power: i32 = power.parse().expect("it has just been written");
    (digits.to_owned() + &"0".repeat(precision - exact), format!("e{power:+03}"))
}

/// Returns the digits, and the exponent with its `p`. The first digit of a denormal number is zero.
fn hexadecimal(size: f64, precision: Option<usize>) -> (String, String) {
    let biased = (size.to_bits() >> 52) as i32;
    let significand = u128::from(size.to_bits() % (1 << 52)) | u128::from(biased > 0) << 52;
    let power = if size == 0.0 { 0 } else { biased.max(1) - 1023 };
    let exact = precision.unwrap_or(FRACTION_DIGITS).min(FRACTION_DIGITS);
    let rounded = round_off(significand, 4 * (FRACTION_DIGITS - exact) as u32);
    let mut digits = format!("{rounded:00$x}", exact + 1);
    if exact > 0 {
        digits.insert(1, '.');
    }
    let digits = match precision {
        Some(precision) => digits + &"0".repeat(precision - exact),
        None => without_last_zeros(digits),
    };
    (digits, format!("p{power:+}"))
}

/// Drops the last `count` bits, and rounds to the nearest number or else to the even one.
fn round_off(bits: u128, count: u32) -> u128 {
    let kept = bits >> count;
    let twice_the_rest = (bits - (kept << count)) * 2;
    kept + u128::from(twice_the_rest + kept % 2 > 1 << count)
}

fn without_last_zeros(digits: String) -> String {
    if digits.contains('.') { digits.trim_end_matches('0').trim_end_matches('.').to_owned() } else { digits }
}
