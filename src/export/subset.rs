//! Reads the agent's Rust into the intermediate form. `walk/runtime/mod.rs` states the subset.
//!
//! It reads only our own source, so anything outside the subset is a panic, which every test of an export would meet.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use syn::{Attribute, BinOp, Expr, FnArg, ImplItem, Item, Lit, Member, Meta, Pat, ReturnType, Stmt, UnOp, Visibility};

use super::code::{Agent, BuiltIn, Comment, Connective, Constant, Enum, Expression, Field, Method};
use super::code::{Operator, Role, Statement, Type};
use super::identifiers::snake_case;
use crate::walk::runtime::SOURCE;

/// The whole runtime. The fields of `Nature` are its constants that have no values yet.
pub(super) static RUNTIME: LazyLock<Agent> = LazyLock::new(|| {
    let mut reader = Reader::default();
    // Only the library has a `u64`, in a field that no exported file keeps.
    reader.aliases.insert("u64".to_owned(), Type::Int);
    for source in SOURCE {
        syn::parse_file(source).expect("the library compiles it").items.iter().for_each(|item| reader.item(item));
    }
    let Agent { methods, public, .. } = &mut reader.agent;
    methods.sort_by_key(|method| !public.contains(&method.name));
    reader.agent
});

#[derive(Default)]
struct Reader {
    agent: Agent,
    aliases: FxHashMap<String, Type>,
}

impl Reader {
    fn item(&mut self, item: &Item) {
        match item {
            Item::Type(alias) => _ = self.aliases.insert(alias.ident.to_string(), self.type_of(&alias.ty)),
            Item::Const(constant) if is_public(&constant.vis) => {
                let values = match &*constant.expr {
                    Expr::Array(table) => table.elems.iter().map(expression).collect(),
                    value => vec![expression(value)],
                };
                let (name, of) = (constant.ident.to_string().to_lowercase(), self.type_of(&constant.ty));
                self.agent.constants.push(Constant { comment: comment(&constant.attrs), name, of, values });
            }
            Item::Enum(item) => {
                let variants = item.variants.iter().map(|it| (comment(&it.attrs), snake_case(&it.ident.to_string())));
                let of = known(&item.ident.to_string());
                self.agent.enums.push(Enum { comment: comment(&item.attrs), of, variants: variants.collect() });
            }
            Item::Macro(structs) => {
                let structs: syn::File = structs.mac.parse_body().expect("the fields are in structs");
                structs.items.iter().for_each(|item| self.item(item));
            }
            Item::Struct(item) => item.fields.iter().for_each(|field| self.field(field, &item.ident.to_string())),
            Item::Impl(item) if matches!(&*item.self_ty, syn::Type::Path(name) if last(&name.path) == "Runtime") => {
                item.items.iter().for_each(|method| self.method(method));
            }
            _ => {}
        }
    }

    fn field(&mut self, field: &syn::Field, owner: &str) {
        let name = field.ident.as_ref().expect("fields have names").to_string();
        let (comment, of) = (comment(&field.attrs), self.type_of(&field.ty));
        if owner == "Nature" {
            self.agent.constants.push(Constant { comment, name, of, values: Vec::new() });
        } else {
            self.agent.public.extend(is_public(&field.vis).then(|| name.clone()));
            self.agent.fields.push(Field { comment, is_saved: owner == "Saved", name, of });
        }
    }

    fn method(&mut self, item: &ImplItem) {
        let ImplItem::Fn(method) = item else { outside("an associated item") };
        let name = method.sig.ident.to_string();
        let parameters = method.sig.inputs.iter().filter_map(|input| match input {
            FnArg::Typed(input) if local(&input.pat) != "world" => Some((local(&input.pat), self.type_of(&input.ty))),
            _ => None,
        });
        let parameters = parameters.collect();
        let returns = if let ReturnType::Type(_, of) = &method.sig.output { Some(self.type_of(of)) } else { None };
        let body = self.block(&method.block);
        self.agent.public.extend(is_public(&method.vis).then(|| name.clone()));
        self.agent.methods.push(Method { comment: comment(&method.attrs), name, parameters, returns, body });
    }

    fn type_of(&self, written: &syn::Type) -> Type {
        match written {
            syn::Type::Path(name) => {
                self.aliases.get(&last(&name.path)).copied().unwrap_or_else(|| known(&last(&name.path)))
            }
            syn::Type::Array(table) => self.type_of(&table.elem),
            syn::Type::Reference(lent) => self.type_of(&lent.elem),
            syn::Type::Slice(_) => Type::State,
            _ => outside("this type"),
        }
    }

    fn block(&self, block: &syn::Block) -> Vec<Statement> {
        let statement = |written: &Stmt| match written {
            Stmt::Local(syn::Local { pat: Pat::Type(typed), init: Some(init), .. }) => Statement::Let {
                name: local(&typed.pat),
                of: self.type_of(&typed.ty),
                is_mutable: matches!(&*typed.pat, Pat::Ident(name) if name.mutability.is_some()),
                value: expression(&init.expr),
            },
            Stmt::Macro(native) => Statement::Native(known(&last(&native.mac.path))),
            Stmt::Expr(written, semicolon) => self.statement(written, semicolon.is_none()),
            _ => outside("an inner item, or a `let` with no type,"),
        };
        block.stmts.iter().map(statement).collect()
    }

    fn statement(&self, written: &Expr, is_result: bool) -> Statement {
        match written {
            Expr::If(branch) => {
                let otherwise = match branch.else_branch.as_ref().map(|(_, rest)| &**rest) {
                    Some(Expr::Block(rest)) => self.block(&rest.block),
                    rest => rest.map(|rest| self.statement(rest, false)).into_iter().collect(),
                };
                Statement::If(expression(&branch.cond), self.block(&branch.then_branch), otherwise)
            }
            Expr::ForLoop(each) => Statement::For(local(&each.pat), range(&each.expr), self.block(&each.body)),
            Expr::Loop(forever) => Statement::Loop(self.block(&forever.body)),
            Expr::Macro(native) => Statement::Native(known(&last(&native.mac.path))),
            Expr::Return(syn::ExprReturn { expr: Some(result), .. }) => Statement::Return(expression(result)),
            _ if is_result => Statement::Return(expression(written)),
            Expr::Assign(assign) => Statement::Assign(expression(&assign.left), expression(&assign.right)),
            // `a += b` is read as `a = a + b`.
            Expr::Binary(update) => Statement::Assign(expression(&update.left), expression(written)),
            call => Statement::Call(expression(call)),
        }
    }
}

fn range(written: &Expr) -> [Expression; 3] {
    match written {
        Expr::Range(syn::ExprRange {
            start: Some(start),
            limits: syn::RangeLimits::HalfOpen(_),
            end: Some(end),
            ..
        }) => [expression(start), expression(end), Expression::Int(1)],
        Expr::Paren(inner) => range(&inner.expr),
        Expr::MethodCall(call) if call.method == "step_by" => {
            let [start, end, _] = range(&call.receiver);
            [start, end, expression(&call.args[0])]
        }
        _ => outside("this range"),
    }
}

fn expression(written: &Expr) -> Expression {
    match written {
        Expr::Paren(inner) => expression(&inner.expr),
        Expr::Lit(syn::ExprLit { lit: Lit::Bool(value), .. }) => Expression::Bool(value.value),
        Expr::Lit(syn::ExprLit { lit: Lit::Int(value), .. }) => Expression::Int(value.base10_parse().expect("an i32")),
        Expr::Path(name) => path(&name.path),
        Expr::Field(syn::ExprField { base, member: Member::Named(name), .. }) => {
            let role = if is_named(base, "self") { Role::Field } else { Role::Constant };
            Expression::Name(role, name.to_string())
        }
        Expr::Index(element) => match (expression(&element.expr), expression(&element.index)) {
            (Expression::Name(Role::Constant, table), index) => Expression::Element(table, Box::new(index)),
            (_, index) if is_named(&element.expr, "state") => Expression::BuiltIn(BuiltIn::Saved, vec![index]),
            (list, index) => Expression::BuiltIn(BuiltIn::Item, vec![list, index]),
        },
        Expr::Cast(cast) => {
            let syn::Type::Path(name) = &*cast.ty else { outside("this cast") };
            Expression::BuiltIn(known(&last(&name.path)), vec![expression(&cast.expr)])
        }
        Expr::Call(call) => {
            let Expr::Path(name) = &*call.func else { outside("this call") };
            Expression::BuiltIn(known(&last(&name.path)), arguments(&call.args))
        }
        Expr::MethodCall(call) if is_named(&call.receiver, "self") => {
            Expression::Call(call.method.to_string(), arguments(&call.args))
        }
        Expr::MethodCall(call) => Expression::BuiltIn(
            known(&call.method.to_string()),
            arguments([&*call.receiver].into_iter().chain(&call.args)),
        ),
        Expr::Unary(unary) => match (&unary.op, expression(&unary.expr)) {
            (UnOp::Not(_), inner) => inner.negated(),
            (_, Expression::Int(value)) => Expression::Int(-value),
            (_, inner) => Expression::Negative(Box::new(inner)),
        },
        Expr::Binary(both) => binary(expression(&both.left), &both.op, expression(&both.right)),
        _ => outside("this expression"),
    }
}

fn binary(left: Expression, operator: &BinOp, right: Expression) -> Expression {
    let operator = match operator {
        BinOp::And(_) => return Expression::chain(Connective::And, [left, right]),
        BinOp::Or(_) => return Expression::chain(Connective::Or, [left, right]),
        BinOp::Add(_) | BinOp::AddAssign(_) => Operator::Plus,
        BinOp::Sub(_) | BinOp::SubAssign(_) => Operator::Minus,
        BinOp::Mul(_) => Operator::Times,
        BinOp::Div(_) | BinOp::DivAssign(_) => Operator::Quotient,
        BinOp::Rem(_) => Operator::Remainder,
        BinOp::Eq(_) => Operator::Equal,
        BinOp::Ne(_) => Operator::Unequal,
        BinOp::Lt(_) => Operator::Less,
        BinOp::Le(_) => Operator::AtMost,
        BinOp::Gt(_) => Operator::Greater,
        BinOp::Ge(_) => Operator::AtLeast,
        _ => outside("this operator"),
    };
    left.binary(operator, right)
}

fn path(path: &syn::Path) -> Expression {
    let (owner, name) = (path.segments[0].ident.to_string(), last(path));
    match path.segments.len() {
        1 if name.starts_with(char::is_uppercase) => Expression::Name(Role::Constant, name.to_lowercase()),
        1 => Expression::Name(Role::Local, name),
        _ if owner == "Cell" => Expression::Name(Role::Kind, name.to_lowercase()),
        _ => Expression::Name(Role::Variant(known(&owner)), snake_case(&name)),
    }
}

/// An exported agent holds its world, or is lent it by its printer.
fn arguments<'a>(written: impl IntoIterator<Item = &'a Expr>) -> Vec<Expression> {
    written.into_iter().filter(|argument| !is_named(argument, "world")).map(expression).collect()
}

fn comment(attributes: &[Attribute]) -> Comment {
    let line = |attribute: &Attribute| match &attribute.meta {
        Meta::NameValue(syn::MetaNameValue { value: Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }), .. }) => {
            Some(text.value().trim().to_owned())
        }
        _ => None,
    };
    attributes.iter().filter_map(line).collect()
}

fn local(pattern: &Pat) -> String {
    match pattern {
        Pat::Ident(name) => name.ident.to_string(),
        Pat::Wild(_) => "_round".to_owned(),
        _ => outside("a pattern"),
    }
}

fn last(path: &syn::Path) -> String {
    path.segments.last().expect("a path has a name").ident.to_string()
}

fn is_named(written: &Expr, name: &str) -> bool {
    matches!(written, Expr::Path(path) if path.path.is_ident(name))
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

/// The type, function or macro of this name.
fn known<T: std::str::FromStr>(name: &str) -> T {
    name.parse().unwrap_or_else(|_| outside(name))
}

fn outside(what: &str) -> ! {
    panic!("{what} is outside the subset of Rust that walk/runtime keeps to")
}
