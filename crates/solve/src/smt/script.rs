//! Writes conditions as SMT-LIB, one definition for each node, and reads Z3's values back.

use std::fmt::Write;

use beanproof_lang::Arith;
use beanproof_term::{Comparison, Const, Interval, Node, Sort, Term, Unary};
use rustc_hash::FxHashSet;

use super::{Method, Values, bit_vectors, floats, integers};
use crate::query::{Query, is_float_remainder};

/// How Java's integers are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Encoding {
    BitVectors,
    /// Mathematical integers with explicit wrap-around. Queries with floats never use it.
    Integers,
    /// The same for the linear terms of a Horn clause. Every other term is a variable of the clause.
    Linear,
}

pub struct Script<'a> {
    query: &'a Query,
    method: Method,
    pub text: String,
    /// The terms whose values make up a model, each with the name of its value or, for a float, its bits.
    asked: Vec<(Term, String)>,
    /// The sequences that are read at some index that is not constant, and so are functions.
    functions: FxHashSet<Term>,
    /// The variables of a Horn clause, whose text is one formula with a parenthesis left open on each line.
    quantified: String,
}

impl<'a> Script<'a> {
    /// Nothing, if it would define more than `most` terms.
    pub fn new(query: &'a Query, conditions: &[Term], method: Method, most: usize) -> Option<Self> {
        let mut script = Self::defining(query, conditions, method, most)?;
        conditions.iter().for_each(|&condition| script.assume(&script.name(condition)));
        Some(script)
    }

    /// A script that gives each of `roots` a name.
    pub fn defining(query: &'a Query, roots: &[Term], method: Method, most: usize) -> Option<Self> {
        let mut nodes = Term::subterms(roots.iter().copied(), |term| !is_opaque(term, method));
        if nodes.iter().filter(|term| term.as_const().is_none()).count() > most {
            return None;
        }
        if method.encoding != Encoding::BitVectors {
            // A sum is written from its parts, so the partial sums inside it need no definition.
            let mut used: FxHashSet<_> = roots.iter().copied().collect();
            for &term in nodes.iter().rev() {
                match integers::as_sum(term) {
                    _ if !used.contains(&term) => {}
                    Some(sum) => used.extend(sum.parts.iter().map(|part| part.0)),
                    None => used.extend(term.node().children()),
                }
            }
            nodes.retain(|term| used.contains(term));
        }
        let functions = nodes.iter().filter_map(|term| match term.node() {
            Node::Select(sequence, index) if index.as_const().is_none() => Some(sequence),
            _ => None,
        });
        let (text, quantified, asked) = Default::default();
        let mut script = Self { query, method, text, asked, functions: functions.collect(), quantified };
        nodes.into_iter().for_each(|term| script.define(term));
        Some(script)
    }

    pub fn assume(&mut self, formula: &str) {
        match self.method.encoding {
            Encoding::Linear => self.line(format_args!("(=> {formula}")),
            _ => self.line(format_args!("(assert {formula})")),
        }
    }

    fn abbreviate(&mut self, name: &str, sort: &str, body: &str) {
        match self.method.encoding {
            Encoding::Linear => self.line(format_args!("(let (({name} {body}))")),
            _ => self.line(format_args!("(define-fun {name} () {sort} {body})")),
        }
    }

    fn introduce(&mut self, name: &str, sort: &str) {
        match self.method.encoding {
            Encoding::Linear => self.quantified += &format!("({name} {sort})"),
            _ => self.line(format_args!("(declare-const {name} {sort})")),
        }
    }

    /// Ends a Horn clause. A quantifier needs at least one variable.
    pub fn implication(self, conclusion: &str) -> String {
        let closing = ")".repeat(self.text.lines().count());
        format!("(assert (forall ((unused Int){})\n{}{conclusion}{closing}))\n", self.quantified, self.text)
    }

    fn line(&mut self, line: std::fmt::Arguments) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.text, "{line}");
    }

    /// How the script refers to a term that it has defined.
    pub fn name(&self, term: Term) -> String {
        term.as_const().map_or_else(|| format!("t{}", term.index()), |value| self.literal(value))
    }

    /// Bounds on an integer that hold in every solution of the query.
    pub fn bounds(&self, term: Term) -> Interval {
        self.query.range(term).integer
    }

    fn literal(&self, value: Const) -> String {
        match (value.sort(), self.method.encoding) {
            (Sort::Bool, _) => value.is_true().to_string(),
            (sort, _) if sort.is_floating() => floats::literal(value),
            (sort, Encoding::BitVectors) => bit_vectors::literal(value.bits(), sort.bits()),
            _ => integers::literal(value.bits().into()),
        }
    }

    /// The SMT sort of a truth value, an integer, or a float's bits.
    fn raw_sort(&self, sort: Sort) -> String {
        match self.method.encoding {
            _ if sort == Sort::Bool => "Bool".into(),
            Encoding::BitVectors => format!("(_ BitVec {})", sort.bits()),
            Encoding::Integers | Encoding::Linear => "Int".into(),
        }
    }

    fn define(&mut self, term: Term) {
        let (name, sort) = (self.name(term), term.sort());
        let body = match term.node() {
            Node::Const(_) | Node::List(..) => return,
            _ if is_opaque(term, self.method) => return self.declare(term, None),
            Node::Sequence(_, element) => {
                let (index, cell) = (self.raw_sort(Sort::Int), self.raw_sort(Sort::of(element)));
                return self.line(format_args!("(declare-fun {name} ({index}) {cell})"));
            }
            Node::Select(table, index) if table.is_table() => self.look_up(table, index),
            Node::Select(sequence, index) if self.functions.contains(&sequence) => {
                self.asked.push((index, self.name(index)));
                return self.declare(term, Some(format!("({} {})", self.name(sequence), self.name(index))));
            }
            Node::Select(..) | Node::Variable(..) | Node::Length(_) => return self.declare(term, None),
            Node::Arith(..)
                if self.method.encoding != Encoding::BitVectors
                    && !self.method.exact
                    && let Some(outline) = integers::outline(self, term) =>
            {
                self.declare(term, None);
                return self.assume(&outline);
            }
            Node::Unary(Unary::ToBits, a) if a.node().is_variable() => format!("{}b", self.name(a)),
            Node::Unary(Unary::ToBits, a) => {
                // Many bit patterns are the one NaN of SMT-LIB, so a NaN may have any of them.
                self.declare(term, None);
                return self.assume(&format!("(= {} {})", floats::from_bits(&name, a.sort()), self.name(a)));
            }
            Node::Unary(Unary::Negate, a) if sort == Sort::Bool => format!("(not {})", self.name(a)),
            Node::And(a, b) => format!("(and {} {})", self.name(a), self.name(b)),
            Node::Ite(condition, a, b) => format!("(ite {} {} {})", self.name(condition), self.name(a), self.name(b)),
            Node::Compare(comparison, a, b) => self.compare(comparison, a.sort(), &self.name(a), &self.name(b)),
            node if sort.is_floating() || node.children().any(|child| child.sort().is_floating()) => {
                floats::operation(self, term)
            }
            _ if self.method.encoding == Encoding::BitVectors => bit_vectors::operation(self, term),
            _ => integers::operation(self, term),
        };
        let sort = match sort {
            Sort::Float | Sort::Double => format!("(_ FloatingPoint {})", floats::format(sort)),
            _ => self.raw_sort(sort),
        };
        self.abbreviate(&name, &sort, &body);
    }

    /// Introduces a term that Z3 may choose freely within its bounds. A float is chosen by its bits.
    fn declare(&mut self, term: Term, application: Option<String>) {
        let (name, sort) = (self.name(term), term.sort());
        let raw = if sort.is_floating() { format!("{name}b") } else { name.clone() };
        let raw_sort = self.raw_sort(sort);
        match application {
            Some(application) => self.abbreviate(&raw, &raw_sort, &application),
            None => self.introduce(&raw, &raw_sort),
        }
        let bounds = self.bounds(term);
        if sort.is_floating() {
            let (format, value) = (floats::format(sort), floats::from_bits(&raw, sort));
            self.abbreviate(&name, &format!("(_ FloatingPoint {format})"), &value);
        } else if sort.is_integer()
            && (self.method.encoding != Encoding::BitVectors || bounds != Interval::of_sort(sort))
        {
            let [low, high] = [bounds.low, bounds.high].map(|end| self.literal(Const::from_bits(sort, end)));
            let [above, below] =
                [(&low, &name), (&name, &high)].map(|(a, b)| self.compare(Comparison::LessEq, sort, a, b));
            self.assume(&format!("(and {above} {below})"));
        }
        self.asked.push((term, raw));
    }

    fn compare(&self, comparison: Comparison, sort: Sort, a: &str, b: &str) -> String {
        let operators = match self.method.encoding {
            _ if sort.is_floating() => ["fp.eq", "fp.lt", "fp.leq"],
            Encoding::BitVectors => ["=", "bvslt", "bvsle"],
            Encoding::Integers | Encoding::Linear => ["=", "<", "<="],
        };
        format!("({} {a} {b})", operators[comparison as usize])
    }

    /// A binary search over the runs of equal cells that `index` can reach.
    fn look_up(&self, table: Term, index: Term) -> String {
        let (cells, reach) = (table.cells(), self.bounds(index));
        let zero = Term::constant(Const::zero(table.element()));
        let inside = reach.meet(Interval::new(0, cells.len() as i64));
        let starts = [reach.low].into_iter().chain(inside.low..=inside.high);
        let mut runs: Vec<_> = starts.map(|at| (at, cells.get(at as usize).copied().unwrap_or(zero))).collect();
        runs.dedup_by_key(|run| run.1);
        self.choose_run(&self.name(index), &runs)
    }

    fn choose_run(&self, index: &str, runs: &[(i64, Term)]) -> String {
        if let [(_, cell)] = runs {
            return self.name(*cell);
        }
        let (below, above) = runs.split_at(runs.len() / 2);
        let is_below = self.compare(Comparison::Less, Sort::Int, index, &self.literal(Const::Int(above[0].0 as i32)));
        format!("(ite {is_below} {} {})", self.choose_run(index, below), self.choose_run(index, above))
    }

    pub fn value_request(&self) -> String {
        self.asked.iter().map(|(_, name)| format!("(eval {name} :completion true)\n")).collect()
    }

    /// Reads the reply to [`Script::value_request`], which has one number on each line.
    pub fn read_values(&self, reply: &str) -> Option<Values> {
        let number = |line: &str| match (line.strip_prefix("#x"), line.strip_prefix("(- ")) {
            (Some(digits), _) => i128::from_str_radix(digits, 16).ok(),
            (_, Some(digits)) => digits.strip_suffix(')')?.parse().ok().map(|size: i128| -size),
            _ => line.parse().ok(),
        };
        let mut lines = reply.lines();
        let value =
            |(term, _): &(Term, String)| Some((*term, Const::from_bits(term.sort(), number(lines.next()?)? as i64)));
        self.asked.iter().map(value).collect()
    }
}

/// Whether Z3 knows the term only through lemmas.
fn is_opaque(term: Term, method: Method) -> bool {
    matches!(term.node(), Node::First(..) | Node::Hash(..) | Node::Math(..))
        || (is_float_remainder(term) && !method.exact)
        || (method.encoding == Encoding::Linear && !is_linear(term))
}

fn is_linear(term: Term) -> bool {
    match term.node() {
        node if node.children().any(|child| child.sort().is_floating()) => false,
        Node::Select(..) => false,
        Node::Arith(op, _, b) => matches!(op, Arith::Add | Arith::Sub) || b.as_const().is_some(),
        _ => true,
    }
}
