//! F-strings.

use super::Builder;
use crate::hir::Reg;
use crate::syntax::ast::{Conversion, Piece};

/// How many parts one call joins, since the library's code grows with the count.
const JOINED_PARTS: usize = 16;

impl Builder<'_> {
    pub(super) fn f_string(&mut self, pieces: &[Piece]) -> Reg {
        let parts: Vec<Reg> = pieces.iter().map(|piece| self.piece(piece)).collect();
        self.concatenate(&parts)
    }

    fn piece(&mut self, piece: &Piece) -> Reg {
        match piece {
            Piece::Text(text) => self.string(*text),
            Piece::Surrogate(code) => {
                let code = self.integer(*code);
                self.call_builtin("chr", &[code])
            }
            Piece::Field { value, conversion, spec } => {
                let (mut value, mut conversion) = (self.expression(value), *conversion);
                if self.program.version.converts_field_before_its_spec() {
                    value = self.convert(value, conversion.take());
                }
                let spec = spec.as_deref().filter(|spec| !spec.is_empty()).map(|spec| self.f_string(spec));
                let value = self.convert(value, conversion);
                self.format_field(value, spec)
            }
        }
    }

    pub(super) fn convert(&mut self, value: Reg, conversion: Option<Conversion>) -> Reg {
        match conversion {
            None => value,
            Some(Conversion::Str) => self.call_builtin("str", &[value]),
            Some(Conversion::Repr) => self.call_builtin("repr", &[value]),
            Some(Conversion::Ascii) => self.call_builtin("ascii", &[value]),
        }
    }

    pub(super) fn format_field(&mut self, value: Reg, spec: Option<Reg>) -> Reg {
        match spec {
            Some(spec) => self.call_helper(("_format", "format"), &[value, spec]),
            None => self.call_helper(("_format", "format_field"), &[value]),
        }
    }

    pub(super) fn concatenate(&mut self, parts: &[Reg]) -> Reg {
        match parts {
            [] => self.string(""),
            [only] => *only,
            _ if parts.len() <= JOINED_PARTS => self.call_helper(("_text", "concat"), parts),
            _ => {
                let joined: Vec<Reg> =
                    parts.chunks(JOINED_PARTS).map(|chunk| self.concatenate(chunk)).collect();
                self.concatenate(&joined)
            }
        }
    }
}
