//! Mistakes in the use of generics that the annotations show by themselves.

use super::Linter;
use crate::diagnostics::{Code, Diagnostic};
use crate::resolve::annotations::{Application, Hint, TypeParamId};

impl Linter<'_> {
    pub(super) fn misused_generics(&self) -> Vec<Diagnostic> {
        let strays = self.annotations.strays.iter().map(|&(name, span)| {
            Diagnostic::warning(Code::UnboundTypeParameter, format!("`{name}` is used outside its generic"))
                .at(span)
                .reason(format!(
                    "no function or class around this annotation has the type parameter `{name}`"
                ))
                .help(format!("name a real type, or make the function or class generic in `{name}`"))
        });
        let applications = self.annotations.applications.iter();
        strays
            .chain(applications.filter_map(|it| wrong_count(it).or_else(|| self.wrong_argument(it))))
            .collect()
    }

    fn wrong_argument(&self, application: &Application) -> Option<Diagnostic> {
        application.params.iter().zip(&application.arguments).find_map(|(&param, argument)| {
            let limits = &self.annotations.type_params[param?].limits;
            let is_allowed =
                limits.is_empty() || limits.iter().any(|limit| self.overlaps(&argument.hint, &limit.hint));
            let subject = format!("`{}`", self.text(argument.span));
            (!is_allowed).then_some(self.violation(param?, &subject).at(argument.span))
        })
    }

    fn overlaps(&self, argument: &Hint, limit: &Hint) -> bool {
        match argument {
            &Hint::Instance(class, _) => self.class_fits(class, limit),
            Hint::Union(members) => members.iter().any(|member| self.overlaps(member, limit)),
            _ => true,
        }
    }

    /// The warning that `subject` is not what the parameter may stand for.
    pub(super) fn violation(&self, param: TypeParamId, subject: &str) -> Diagnostic {
        let param = &self.annotations.type_params[param];
        let limits: Vec<_> =
            param.limits.iter().map(|limit| format!("`{}`", self.text(limit.span))).collect();
        let (limit, reason) = match &limits[..] {
            [bound] => ("bound", format!("`{}` must be {bound} or a subtype of it", param.name)),
            _ => (
                "constraints",
                format!("`{}` must be {}, and the same throughout", param.name, limits.join(" or ")),
            ),
        };
        Diagnostic::warning(Code::ViolatedBound, format!("`{}` cannot stand for {subject}", param.name))
            .reason(reason)
            .help(format!("use a type that it allows, or widen its {limit}"))
    }
}

fn wrong_count(application: &Application) -> Option<Diagnostic> {
    let (name, wanted, given) = (application.name, application.params.len(), application.arguments.len());
    let warning = match wanted {
        _ if wanted == given => return None,
        0 => Diagnostic::warning(Code::NotGeneric, format!("`{name}` takes no type arguments"))
            .reason("the class has no type parameters")
            .help("remove the brackets or, if the class is yours, derive it from `Generic[T]`"),
        _ => {
            let noun = if wanted == 1 { "argument" } else { "arguments" };
            Diagnostic::warning(
                Code::TypeArgumentCount,
                format!("`{name}` takes {wanted} type {noun}, not {given}"),
            )
            .reason("each type parameter needs exactly one argument")
            .help("give one for each; write a choice of types as `A | B`, and any type as `Any`")
        }
    };
    Some(warning.at(application.span))
}
