//! String literals and f-strings.

use rustpython_parser::{Parse, ast as py};

use super::Converter;
use crate::hir::Constant;
use crate::syntax::ast::{Conversion, ExprKind, Piece};
use crate::syntax::tokens::{SURROGATE_SHIFT, is_shifted_surrogate};
use crate::syntax::{Result, syntax_error};

impl Converter<'_> {
    pub fn string(&self, text: &str) -> ExprKind {
        if self.has_surrogates && text.chars().any(|c| is_shifted_surrogate(c.into())) {
            ExprKind::FString(self.literal_pieces(text))
        } else {
            ExprKind::Constant(Constant::Str(text.into()))
        }
    }

    fn literal_pieces(&self, text: &str) -> Vec<Piece> {
        let is_surrogate = |c: char| self.has_surrogates && is_shifted_surrogate(c.into());
        let mut pieces = vec![];
        for run in text.split_inclusive(is_surrogate) {
            let plain = run.trim_end_matches(is_surrogate);
            pieces.extend((!plain.is_empty()).then(|| Piece::Text(plain.into())));
            pieces
                .extend(run[plain.len()..].chars().map(|c| Piece::Surrogate(u32::from(c) - SURROGATE_SHIFT)));
        }
        pieces
    }

    pub fn pieces(&mut self, values: &[py::Expr]) -> Result<Vec<Piece>> {
        let mut pieces = vec![];
        for value in values {
            match value {
                py::Expr::FormattedValue(field) => pieces.push(self.field(field)?),
                _ => pieces.extend(self.literal_pieces(literal(value).unwrap_or_default())),
            }
        }
        Ok(pieces)
    }

    fn field(&mut self, field: &py::ExprFormattedValue) -> Result<Piece> {
        let conversion = match field.conversion {
            py::ConversionFlag::None => None,
            py::ConversionFlag::Str => Some(Conversion::Str),
            py::ConversionFlag::Repr => Some(Conversion::Repr),
            py::ConversionFlag::Ascii => Some(Conversion::Ascii),
        };
        let value = self.expression(&field.value)?;
        let spec = field.format_spec.as_deref().and_then(py::Expr::as_joined_str_expr);
        Ok(Piece::Field { value, conversion, spec: spec.map(|spec| self.spec(spec)).transpose()? })
    }

    /// The parser leaves the escapes at the start of a format spec as they were written.
    fn spec(&mut self, spec: &py::ExprJoinedStr) -> Result<Vec<Piece>> {
        let span = self.span(spec);
        let is_raw = self.input.slice(span).chars().take_while(char::is_ascii_alphabetic).count() == 2;
        let Some(start) = spec.values.first().and_then(literal).filter(|text| !is_raw && text.contains('\\'))
        else {
            return self.pieces(&spec.values);
        };
        let unescaped = py::Expr::parse(&format!("'''{start} '''"), "").ok();
        let text = unescaped.as_ref().and_then(literal).and_then(|text| text.strip_suffix(' '));
        let mut pieces = self.literal_pieces(text.ok_or_else(|| syntax_error("invalid format spec", span))?);
        pieces.extend(self.pieces(&spec.values[1..])?);
        Ok(pieces)
    }
}

fn literal(expr: &py::Expr) -> Option<&str> {
    expr.as_constant_expr()?.value.as_str().map(String::as_str)
}
