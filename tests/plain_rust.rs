//! The code keeps to the plain forms that the architecture page asks for.

use std::fs;
use std::path::{Path, PathBuf};

use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Arm, Expr, ExprMethodCall, Lit, Local, Pat};

/// Each is a line's number, and the plainer form for it.
#[derive(Default)]
struct Findings(Vec<(usize, &'static str)>);

impl Findings {
    fn add(&mut self, place: &impl Spanned, advice: &'static str) {
        self.0.push((place.span().start().line, advice));
    }
}

impl Visit<'_> for Findings {
    fn visit_local(&mut self, local: &Local) {
        let is_tuple = local.init.as_ref().is_some_and(|init| matches!(*init.expr, Expr::Tuple(_)));
        if is_tuple && binds_several(&local.pat) {
            self.add(local, "write one let for each thing");
        }
        visit::visit_local(self, local);
    }

    fn visit_arm(&mut self, arm: &Arm) {
        let is_guard_alone = matches!(arm.pat, Pat::Wild(_)) && arm.guard.is_some();
        let is_boolean =
            matches!(&arm.pat, Pat::Lit(literal) if matches!(literal.lit, Lit::Bool(_)));
        if is_guard_alone || is_boolean {
            self.add(arm, "write if and else");
        }
        visit::visit_arm(self, arm);
    }

    fn visit_expr_method_call(&mut self, call: &ExprMethodCall) {
        let only_drains =
            matches!(call.args.first(), Some(Expr::Path(path)) if path.path.is_ident("drop"));
        if call.method == "for_each" && !only_drains {
            self.add(&call.method, "write if let, or a for loop");
        }
        visit::visit_expr_method_call(self, call);
    }
}

fn binds_several(pattern: &Pat) -> bool {
    match pattern {
        Pat::Type(typed) => binds_several(&typed.pat),
        Pat::Tuple(tuple) => tuple.elems.len() > 1,
        _ => false,
    }
}

fn findings_in(source: &str) -> Vec<(usize, &'static str)> {
    let mut findings = Findings::default();
    findings.visit_file(&syn::parse_file(source).unwrap());
    findings.0
}

fn rust_files(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        fs::read_dir(path).unwrap().flat_map(|entry| rust_files(&entry.unwrap().path())).collect()
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        vec![path.to_owned()]
    } else {
        Vec::new()
    }
}

#[test]
fn no_file_has_a_form_that_saves_a_line_at_the_readers_cost() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut report = Vec::new();
    for file in
        ["crates", "examples", "tests"].iter().flat_map(|folder| rust_files(&root.join(folder)))
    {
        for (line, advice) in findings_in(&fs::read_to_string(&file).unwrap()) {
            report.push(format!("{}:{line}: {advice}", file.strip_prefix(root).unwrap().display()));
        }
    }
    assert!(report.is_empty(), "{}", report.join("\n"));
}

#[test]
fn each_such_form_is_found() {
    let source = "fn f() {
        let (a, b) = (1, 2);
        let (c, d) = pair();
        match a { _ if b => {} Some(c) if d => {} _ => {} }
        match a { true => {} _ => {} }
        a.iter().for_each(act);
        a.for_each(drop);
    }";
    let lines = Vec::from_iter(findings_in(source).into_iter().map(|(line, _)| line));
    assert_eq!(lines, [2, 4, 5, 6]);
}
