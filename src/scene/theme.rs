//! Every colour, by its role. One hue means one kind of work everywhere.

use crate::highlight::Token;
use crate::trace::{Level, PromiseState, Work};

/// Red, green, blue and alpha, not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 4]);

impl Color {
    pub const NONE: Self = Self([0; 4]);

    const fn hex(rgb: u32) -> Self {
        Self((rgb << 8 | 0xff).to_be_bytes())
    }

    pub fn mix(self, other: Self, t: f32) -> Self {
        Self(std::array::from_fn(|index| {
            (f32::from(self.0[index]) * (1.0 - t) + f32::from(other.0[index]) * t).round() as u8
        }))
    }

    pub fn faded(self, opacity: f32) -> Self {
        let [r, g, b, a] = self.0;
        Self([r, g, b, (f32::from(a) * opacity).round() as u8])
    }

    /// WCAG's contrast ratio.
    pub fn contrast(self, other: Self) -> f32 {
        let luminance = |color: Self| {
            let linear = color
                .0
                .map(|channel| f32::from(channel) / 255.0)
                .map(|c| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) });
            0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05
        };
        (luminance(self) / luminance(other)).max(luminance(other) / luminance(self))
    }
}

#[derive(Debug, PartialEq)]
pub struct Theme {
    pub is_dark: bool,
    pub canvas: Color,
    pub panel: Color,
    pub raised: Color,
    pub border: Color,
    /// For lines that mean something, and must be seen.
    pub outline: Color,
    pub track: Color,
    pub text: Color,
    pub secondary: Color,
    pub faint: Color,
    /// Code within a sentence.
    pub code: Color,
    pub accent: Color,
    pub on_accent: Color,
    pub error: Color,
    pub highlight: Color,
    /// The simulated page is white in both themes, as real ones are.
    pub paper: Color,
    pub ink: Color,
    /// In the order of [`Work`].
    hues: [Color; 8],
    /// In the order of [`Token`].
    tokens: [Color; 6],
}

const fn hexes<const N: usize>(rgb: [u32; N]) -> [Color; N] {
    let (mut colors, mut index) = ([Color::NONE; N], 0);
    while index < N {
        colors[index] = Color::hex(rgb[index]);
        index += 1;
    }
    colors
}

impl Theme {
    pub const DARK: Self = Self {
        is_dark: true,
        canvas: Color::hex(0x0f1115),
        panel: Color::hex(0x171a21),
        raised: Color::hex(0x21252e),
        border: Color::hex(0x2e333f),
        outline: Color::hex(0x596173),
        track: Color::hex(0x282d38),
        text: Color::hex(0xeceef3),
        secondary: Color::hex(0xbcc2ce),
        faint: Color::hex(0x939bac),
        code: Color::hex(0xb5d3ff),
        accent: Color::hex(0x2f6fe4),
        on_accent: Color::hex(0xffffff),
        error: Color::hex(0xff8480),
        highlight: Color::hex(0xffe066),
        paper: Color::hex(0xffffff),
        ink: Color::hex(0x16181d),
        hues: hexes([0x6ea8ff, 0xff8fb8, 0xc89bff, 0x4dd4ac, 0xa9b2c4, 0xffb454, 0x62d0f0, 0x939bac]),
        tokens: hexes([0xff968b, 0x9fdc94, 0xf2cc7a, 0x939bac, 0x9cc4ff, 0xbcc2ce]),
    };

    pub const LIGHT: Self = Self {
        is_dark: false,
        canvas: Color::hex(0xf2f4f8),
        panel: Color::hex(0xffffff),
        raised: Color::hex(0xedf0f5),
        border: Color::hex(0xd3d8e2),
        outline: Color::hex(0x9aa3b4),
        track: Color::hex(0xd9dee8),
        text: Color::hex(0x171a21),
        secondary: Color::hex(0x414857),
        faint: Color::hex(0x5d6676),
        code: Color::hex(0x17499f),
        accent: Color::hex(0x2563d6),
        on_accent: Color::hex(0xffffff),
        error: Color::hex(0xbf2a26),
        highlight: Color::hex(0xf2c200),
        paper: Color::hex(0xffffff),
        ink: Color::hex(0x16181d),
        hues: hexes([0x1f5fcf, 0xb82a6a, 0x7a3ad1, 0x08745a, 0x566074, 0x9c5200, 0x086c8c, 0x5d6676]),
        tokens: hexes([0xb8322a, 0x1d7231, 0x8c5a00, 0x5d6676, 0x1f5fcf, 0x414857]),
    };

    pub fn hue(&self, work: Work) -> Color {
        self.hues[work as usize]
    }

    /// The surface of a card of that hue.
    pub fn tint(&self, hue: Color) -> Color {
        self.panel.mix(hue, if self.is_dark { 0.17 } else { 0.09 })
    }

    /// Yellow is faint on white, and a darker one would pass for the hue of tasks.
    pub fn highlight_width(&self) -> f32 {
        if self.is_dark { 2.5 } else { 3.5 }
    }

    pub fn token(&self, token: Token) -> Color {
        self.tokens[token as usize]
    }

    pub fn level(&self, level: Level) -> Color {
        match level {
            Level::Log => self.text,
            Level::Warning => self.hue(Work::Task),
            Level::Error | Level::Uncaught => self.error,
        }
    }

    pub fn state(&self, state: PromiseState) -> Color {
        match state {
            PromiseState::Pending => self.faint,
            PromiseState::Fulfilled(_) => self.hue(Work::Frame),
            PromiseState::Rejected(_) => self.error,
        }
    }

    /// Every colour that text is set in.
    pub fn inks(&self) -> impl Iterator<Item = Color> {
        [self.text, self.secondary, self.faint, self.code, self.error].into_iter().chain(self.hues).chain(self.tokens)
    }

    pub fn tints(&self) -> impl Iterator<Item = Color> {
        self.hues.iter().map(|hue| self.tint(*hue))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_has_enough_contrast_on_every_surface() {
        for theme in [Theme::DARK, Theme::LIGHT] {
            let on_surfaces =
                theme.inks().flat_map(|ink| [theme.canvas, theme.panel, theme.raised].map(|surface| (ink, surface)));
            let on_cards = theme.tints().flat_map(|tint| [(theme.text, tint), (theme.secondary, tint)]);
            for (ink, surface) in on_surfaces.chain(on_cards).chain([(theme.on_accent, theme.accent)]) {
                assert!(ink.contrast(surface) >= 4.5, "{ink:?} on {surface:?}");
            }
        }
    }
}
