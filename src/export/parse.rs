//! Reads the notation that `runtime/fields.txt` describes, by recursive descent.
//!
//! The text is part of this crate and never a user's, so a mistake in it is a panic that names the line.

use super::code::{
    Agent, Binding, BuiltIn, Comment, Connective, Constant, Expression, Field, Method, Native, Operator, Role,
    Statement, Type, Variant,
};

/// Binary operators, from the loosest to the tightest.
const LEVELS: [Binding; 3] = [Binding::Comparison, Binding::Sum, Binding::Product];
const INDENT: usize = 4;

/// `settings` has the text that takes the place of each `$name`. No name may begin with another.
pub(super) fn parse(text: &str, settings: &[(&str, &str)]) -> Agent {
    let text = settings.iter().fold(text.to_owned(), |text, (name, value)| text.replace(&format!("${name}"), value));
    let is_read = |line: &&str| !line.is_empty() && !line.trim_start().starts_with("//");
    let mut parser = Parser { lines: text.lines().rev().filter(is_read).collect(), line: "", rest: "" };
    let mut agent = Agent::default();
    while !parser.lines.is_empty() {
        parser.member(&mut agent);
    }
    agent
}

struct Parser<'a> {
    /// The lines to come, last first.
    lines: Vec<&'a str>,
    /// The present line, and the part of it that is not read yet.
    line: &'a str,
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn member(&mut self, agent: &mut Agent) {
        let comment = self.comment();
        self.next_line();
        let (is_public, keyword, name) = (self.take("pub"), self.word(), self.word().to_lowercase());
        match keyword {
            "step" => agent.steps.push(Variant { comment, name }),
            "move" => agent.moves.push(Variant { comment, name }),
            "field" | "scratch" => {
                let (is_saved, of) = (keyword == "field", self.type_after(":"));
                agent.fields.push(Field { comment, is_public, is_saved, name, of });
            }
            "const" => {
                let of = self.type_after(":");
                self.expect("=");
                let values = if self.take("[") { self.list("]", Self::expression) } else { vec![self.expression()] };
                agent.constants.push(Constant { comment, name, of, values });
            }
            "fn" => {
                self.expect("(");
                let parameters = self.list(")", |parser| (parser.word().to_owned(), parser.type_after(":")));
                let returns = self.rest.starts_with("->").then(|| self.type_after("->"));
                let needs = self.take("with").then(|| self.word().to_owned());
                let body = self.block(INDENT);
                agent.methods.push(Method { comment, is_public, needs, name, parameters, returns, body });
            }
            _ => self.fail("a member"),
        }
        self.expect_end();
    }

    fn comment(&mut self) -> Comment {
        let lines = std::iter::from_fn(|| self.lines.pop_if(|line| line.trim_start().starts_with('#')));
        lines.map(|line| line.trim_start()[1..].trim_start().to_owned()).collect()
    }

    /// A colon, and the statements that follow at this indentation.
    fn block(&mut self, indent: usize) -> Vec<Statement> {
        self.expect(":");
        let mut block = Vec::new();
        while self.line_at(indent).is_some() {
            let comment = self.comment();
            let statements =
                if comment.is_empty() { self.statement(indent) } else { vec![Statement::Comment(comment)] };
            Statement::append(&mut block, statements);
        }
        block
    }

    fn statement(&mut self, indent: usize) -> Vec<Statement> {
        self.next_line();
        if self.take("if") {
            return self.branch(indent);
        }
        let is_mutable = self.take("var");
        let statement = if is_mutable || self.take("let") {
            let (name, of) = (self.word().to_owned(), self.type_after(":"));
            self.expect("=");
            Statement::Let { name, of, is_mutable, value: self.expression() }
        } else if self.take("for") {
            let name = self.word().to_owned();
            self.expect("in 0..");
            let Expression::Int(end) = self.operand() else { self.fail("a number") };
            Statement::For(name, end, self.block(indent + INDENT))
        } else if self.take("loop") {
            Statement::Loop(self.block(indent + INDENT))
        } else if self.take("return") {
            Statement::Return(self.expression())
        } else if self.take("native") {
            let native = Native::ALL.iter().find(|native| self.take(native.name()));
            Statement::Native(*native.unwrap_or_else(|| self.fail("a native statement")))
        } else {
            match self.operand() {
                call @ Expression::Call(..) => Statement::Call(call),
                target if self.take("+=") => Statement::Add(target, self.expression()),
                target if self.take("=") => Statement::Assign(target, self.expression()),
                _ => self.fail("a statement"),
            }
        };
        vec![statement]
    }

    /// What follows `if` or `elif`.
    fn branch(&mut self, indent: usize) -> Vec<Statement> {
        let (condition, then) = (self.expression(), self.block(indent + INDENT));
        let mut otherwise = Vec::new();
        if self.line_at(indent).is_some_and(|line| line == "else:" || line.starts_with("elif ")) {
            self.next_line();
            otherwise = if self.word() == "elif" { self.branch(indent) } else { self.block(indent + INDENT) };
        }
        Statement::branch(condition, then, otherwise)
    }

    fn type_after(&mut self, symbol: &str) -> Type {
        self.expect(symbol);
        *Type::ALL.iter().find(|of| self.take(of.name())).unwrap_or_else(|| self.fail("a type"))
    }

    fn expression(&mut self) -> Expression {
        self.chain("or", Connective::Or, |parser| parser.chain("and", Connective::And, Self::negation))
    }

    fn chain(&mut self, word: &str, connective: Connective, part: fn(&mut Self) -> Expression) -> Expression {
        let mut chain = part(self);
        while self.take(word) {
            chain = Expression::chain(connective, [chain, part(self)]);
        }
        chain
    }

    fn negation(&mut self) -> Expression {
        if self.take("not") { self.negation().negated() } else { self.binary(0) }
    }

    fn binary(&mut self, level: usize) -> Expression {
        let Some(&binding) = LEVELS.get(level) else { return self.operand() };
        let mut left = self.binary(level + 1);
        while let Some(&operator) = Operator::ALL.iter().find(|it| it.binding() == binding && self.take(it.name())) {
            left = left.binary(operator, self.binary(level + 1));
        }
        left
    }

    fn operand(&mut self) -> Expression {
        if self.take("-") {
            return Expression::Negative(Box::new(self.operand()));
        }
        if self.take("(") {
            return self.enclosed(")");
        }
        match self.word() {
            "self" if self.take(".") => Expression::name(Role::Field, self.word()),
            "Step" if self.take(".") => Expression::name(Role::Variant(Type::Step), self.word()),
            "Move" if self.take(".") => Expression::name(Role::Variant(Type::Move), self.word()),
            "Kind" if self.take(".") => Expression::name(Role::Kind, self.word()),
            word if self.take("(") => call(word, self.list(")", Self::expression)),
            word if self.take("[") => Expression::Element(word.to_lowercase(), Box::new(self.enclosed("]"))),
            word if word.starts_with(char::is_uppercase) => Expression::name(Role::Constant, &word.to_lowercase()),
            word => (word.parse().map(Expression::Int))
                .or_else(|_| word.parse().map(Expression::Bool))
                .unwrap_or_else(|_| Expression::name(Role::Local, word)),
        }
    }

    fn enclosed(&mut self, close: &str) -> Expression {
        let inner = self.expression();
        self.expect(close);
        inner
    }

    fn list<T>(&mut self, close: &str, item: fn(&mut Self) -> T) -> Vec<T> {
        let mut items = Vec::new();
        while !self.take(close) {
            if !items.is_empty() {
                self.expect(",");
            }
            items.push(item(self));
        }
        items
    }

    /// The next line, if it has exactly this indentation.
    fn line_at(&self, indent: usize) -> Option<&'a str> {
        let line = self.lines.last()?;
        (line.len() - line.trim_start().len() == indent).then(|| line.trim_start())
    }

    fn next_line(&mut self) {
        self.expect_end();
        self.line = self.lines.pop().unwrap_or_else(|| self.fail("another line"));
        self.rest = self.line.trim_start();
    }

    fn word(&mut self) -> &'a str {
        let (word, rest) = self.rest.split_at(self.rest.find(|c| !is_in_word(c)).unwrap_or(self.rest.len()));
        if word.is_empty() {
            self.fail("a word");
        }
        self.rest = rest.trim_start();
        word
    }

    /// Reads a symbol or a whole word, if it comes next.
    fn take(&mut self, token: &str) -> bool {
        let rest = self.rest.strip_prefix(token);
        let rest = rest.filter(|rest| !(token.ends_with(is_in_word) && rest.starts_with(is_in_word)));
        self.rest = rest.map_or(self.rest, str::trim_start);
        rest.is_some()
    }

    fn expect(&mut self, token: &str) {
        if !self.take(token) {
            self.fail(token);
        }
    }

    fn expect_end(&self) {
        if !self.rest.is_empty() {
            self.fail("the end of the line");
        }
    }

    fn fail(&self, wanted: &str) -> ! {
        panic!("expected {wanted} before {:?} in {:?}", self.rest, self.line)
    }
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn call(name: &str, arguments: Vec<Expression>) -> Expression {
    match BuiltIn::ALL.iter().find(|function| function.name() == name) {
        Some(&function) => Expression::BuiltIn(function, arguments),
        None => Expression::Call(name.to_owned(), arguments),
    }
}
