//! Which literals are safe in a string that is used as a name. Native code cannot serve every name.

use std::cell::Cell;

use super::spellings::Changes;
use crate::codec_names::CodecName;
use crate::ids::Name;

/// What a computed string is used as.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Naming {
    /// No special attribute is compiled, and neither are these members, whose names are separated by spaces.
    Attribute { omitted: Name },
    /// The attributes that literal templates name are compiled.
    Template,
    /// An encoding or an error handler.
    Codec,
}

impl Naming {
    pub fn what(self) -> &'static str {
        match self {
            Self::Attribute { .. } => "this attribute, whose name is computed,",
            Self::Template => "this computed format string",
            Self::Codec => "this computed encoding or error handler",
        }
    }

    /// A test for the literals of one string, which remembers those that it has been given.
    pub fn judge(self) -> impl Fn(&str, Changes) -> bool {
        // An underscore in the middle, as in `f"{verb}_{noun}"`, ends the name if what follows is empty.
        let (has_inner_underscore, has_empty_part) = (Cell::new(false), Cell::new(false));
        move |text, changes| {
            if matches!(self, Self::Attribute { .. }) && changes.is_joined {
                has_inner_underscore.update(|has| has || text.ends_with('_'));
                has_empty_part.update(|has| has || text.is_empty() || changes.may_vanish);
            }
            self.is_harmless(text, changes) && !(has_inner_underscore.get() && has_empty_part.get())
        }
    }

    pub fn is_harmless(self, text: &str, changes: Changes) -> bool {
        let Changes { is_cut, is_recased, is_joined, is_followed, .. } = changes;
        match self {
            Self::Attribute { omitted } => {
                let lowered = text.to_lowercase();
                let spells = |name: &str| match is_cut || is_recased {
                    _ if is_joined => true,
                    true => lowered.contains(&name.to_lowercase()),
                    false => text == name,
                };
                let may_be_special = text.contains("__")
                    || is_joined
                        && if is_cut { text.contains('_') } else { text.ends_with('_') && !is_followed };
                !may_be_special && !omitted.split_whitespace().any(spells)
            }
            Self::Template if (is_recased || is_cut && is_joined) && reads_attribute(text) => false,
            Self::Template => changes == Changes::default() || !has_half_a_field(text),
            Self::Codec => {
                !is_cut && !is_joined && !matches!(CodecName::of(text.bytes()), CodecName::Foreign)
            }
        }
    }
}

fn reads_attribute(template: &str) -> bool {
    template
        .split('{')
        .skip(1)
        .any(|field| field.split(['}', ':', '!']).next().is_some_and(|it| it.contains('.')))
}

/// Whether the text, with more before or after it, could read an attribute that it does not name in full.
fn has_half_a_field(text: &str) -> bool {
    const ENDS: [char; 3] = ['}', ':', '!'];
    let opens = text.rsplit_once('{').is_some_and(|(_, field)| field.contains('.') && !field.contains(ENDS));
    let field = text.split_once(ENDS).map_or(text, |(field, _)| field);
    let closes = !field.contains(['{', ' '])
        && field.split('.').skip(1).any(|name| !name.starts_with(char::is_numeric));
    opens || closes
}
