//! Z3's answers to Horn clauses come back as terms.

use beanproof_lang::{Arith, Primitive};
use beanproof_solve::{Application, Clause};
use beanproof_term::Term;

use crate::{refuted, solver};

#[test]
fn the_facts_rule_out_the_goal_unless_it_can_be_reached() {
    let [x, y] = [0, 1].map(|id| Term::variable(id, Primitive::Int));
    let holds = |arguments: [Term; 2]| Application { predicate: 0, arguments: arguments.into() };
    let from_state =
        |condition, conclusion| Clause { condition, premises: vec![(Term::bool(true), holds([x, y]))], conclusion };
    let guess = |goal: Term| {
        let clauses = [
            Clause { condition: Term::bool(true), premises: Vec::new(), conclusion: Some(holds([Term::int(0); 2])) },
            from_state(x.less(Term::int(20)), Some(holds([x.plus(Term::int(1)), y.minus(Term::int(2))]))),
            from_state(goal, None),
        ];
        solver().guess_predicates(&[vec![x, y]], &clauses, 6).unwrap()
    };
    let unreachable = y.less(Term::int(-40)).or(y.arith(Arith::Rem, Term::int(2)).equals(Term::int(-1)));
    let facts = guess(unreachable).unwrap().remove(0);
    refuted(&[Term::all(facts.clone()), unreachable]);
    crate::solved(&[Term::all(facts), x.equals(Term::int(20)), y.equals(Term::int(-40))]);
    assert!(guess(y.less(Term::int(-39))).is_none());
}
