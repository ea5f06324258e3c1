//! The palette.

/// The colours of a chart, which stay distinct to colour-blind readers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Color {
    Blue,
    Orange,
    Green,
    Purple,
    Red,
    Sky,
    Brown,
    Grey,
    Black,
}

impl Color {
    /// Red, green and blue.
    pub(super) fn rgb(self) -> [u8; 3] {
        match self {
            Self::Blue => [0x00, 0x62, 0xa8],
            Self::Orange => [0xe6, 0x8a, 0x00],
            Self::Green => [0x00, 0x93, 0x6c],
            Self::Purple => [0xa8, 0x5a, 0xa8],
            Self::Red => [0xcc, 0x29, 0x1f],
            Self::Sky => [0x4f, 0xab, 0xe3],
            Self::Brown => [0x85, 0x5c, 0x2e],
            Self::Grey => [0x6b, 0x74, 0x80],
            Self::Black => [0x1a, 0x1a, 0x1a],
        }
    }
}
