//! A party's game in progress, and the record that rebuilds it.

use serde_json::{Value, json};

use super::company::{Company, MOST_MEMBERS, Member, Names};
use super::moves::{PartyMove, Step};
use super::{PartyGame, PartyRules, View};
use crate::game::{Move, Outcome, Setup, Verb};
use crate::text::Text;

#[derive(Clone)]
pub struct PartyRecord {
    pub setup: Setup,
    /// As [`PartyMove`] displays them.
    pub moves: String,
}

/// Unlike a solo game it does not hold its record, so that a copy for each move is cheap.
pub struct PartyPlay {
    setup: Setup,
    rules: &'static PartyRules,
    company: Company,
    game: Box<dyn PartyGame>,
    is_over: bool,
    /// Of each member, since they joined.
    steps: [usize; MOST_MEMBERS],
    field: usize,
}

impl PartyPlay {
    /// With nobody in it yet. `None` if the setup does not suit its game.
    pub fn start(setup: Setup) -> Option<Self> {
        let rules = setup.kind.party.filter(|_| setup.kind.knows_rules(setup.rules))?;
        let game = (rules.start)(&setup)?;
        Some(Self {
            setup,
            rules,
            company: Company::default(),
            game,
            is_over: false,
            steps: [0; MOST_MEMBERS],
            field: 0,
        })
    }

    /// `None` if the record is not that of a possible game.
    pub fn replay(record: &PartyRecord) -> Option<Self> {
        let mut play = Self::start(record.setup.clone())?;
        PartyMove::read_all(&record.moves).try_for_each(|made| play.make(made?).ok())?;
        Some(play)
    }

    pub fn objection(&self, made: PartyMove) -> Option<&'static str> {
        let company = &self.company;
        let is_possible = match made {
            _ if self.is_over => return Some("This game is over."),
            PartyMove::Step(step) if company.is_present(step.by) => {
                return self.step_objection(step);
            }
            PartyMove::Step(_) => false,
            PartyMove::Join(member) => !company.has(member),
            PartyMove::Leave(member) => company.has(member),
            PartyMove::Away(member) => company.is_present(member),
            PartyMove::Back(member) => company.has(member) && !company.is_present(member),
            PartyMove::TimeOut => self.game.awaited_round().is_some(),
        };
        (!is_possible).then_some("That does not fit who is in the party.")
    }

    /// Makes the move, or changes nothing and says why.
    pub fn make(&mut self, made: PartyMove) -> Result<(), &'static str> {
        self.objection(made).map_or(Ok(()), Err)?;
        self.company.follow(made);
        match made {
            PartyMove::Join(member) => self.steps[member.index()] = 0,
            PartyMove::Step(Step { by, .. }) => {
                self.steps[by.index()] += 1;
                self.field += usize::from(self.steps(by) == 1);
            }
            _ => {}
        }
        self.game.apply(made, &self.company);
        self.is_over = self.company.members().any(|member| self.game.outcome(member).is_some());
        Ok(())
    }

    /// Whether a step would be accepted. Typing it would bring back a member who is away.
    pub fn allows(&self, by: Member, what: Move, to: Option<Member>) -> bool {
        let mut company = self.company;
        company.follow(PartyMove::Back(by));
        !self.is_over && self.game.objection(Step { by, what, to }, &company).is_none()
    }

    /// The lines that would be accepted as moves.
    pub fn actions(&self, view: View) -> Vec<String> {
        let is_allowed = |what, to| self.allows(view.me, what, to);
        let own =
            self.rules.commands.iter().filter(
                |command| matches!(command.action, Verb::Move(what) if is_allowed(what, None)),
            );
        let others = || self.company.members().filter(|other| *other != view.me);
        let aimed = self.rules.aimed.iter().flat_map(|command| {
            let receivers = others().filter(|other| is_allowed(command.action, Some(*other)));
            receivers.map(|other| format!("{} to {}", command.name(), view.names[other]))
        });
        own.map(|command| command.name().to_owned()).chain(aimed).collect()
    }

    /// The viewer's own fields, those that all share, and under `party` every member's.
    pub fn state(&self, view: View) -> Value {
        let entry = |member| {
            let mut fields = self.game.state(member);
            fields["name"] = json!(view.names[member]);
            fields["away"] = json!(!self.company.is_present(member));
            fields
        };
        let mut state = self.game.state(view.me);
        if let (Value::Object(own), Value::Object(shared)) = (&mut state, self.game.shared_state())
        {
            own.extend(shared);
        }
        state["party"] = self.company.members().map(entry).collect();
        state
    }

    pub fn describe(&self, view: View, text: &mut Text) {
        self.game.describe(view, text);
        if let Some(outcome) = self.game.outcome(view.me) {
            outcome.announce(text);
        }
    }

    pub fn view<'a>(&'a self, me: Member, names: &'a Names) -> View<'a> {
        View { me, names, company: &self.company }
    }

    /// What a member would type for one of the game's moves.
    pub fn command_for(&self, what: Move) -> Option<&'static str> {
        let own = self.rules.commands.iter().find(|command| command.action == Verb::Move(what));
        let aimed = || self.rules.aimed.iter().find(|command| command.action == what);
        own.map(|command| command.name()).or_else(|| aimed().map(|command| command.name()))
    }

    /// "space 4 of 28", or how the game ended.
    pub fn standing(&self, member: Member) -> String {
        self.outcome(member)
            .map_or_else(|| self.game.solo(member).progress().label, |end| end.word().into())
    }

    pub fn outcome(&self, member: Member) -> Option<Outcome> {
        self.game.outcome(member)
    }

    pub fn steps(&self, member: Member) -> usize {
        self.steps[member.index()]
    }

    /// How many have made a step, whether or not they are still in the game.
    pub fn field(&self) -> usize {
        self.field
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    pub fn game(&self) -> &dyn PartyGame {
        self.game.as_ref()
    }

    pub fn company(&self) -> &Company {
        &self.company
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn rules(&self) -> &'static PartyRules {
        self.rules
    }

    fn step_objection(&self, step: Step) -> Option<&'static str> {
        let is_aimed = self.rules.aimed.iter().any(|command| command.action == step.what);
        match step.to {
            Some(to) if to == step.by => Some("That is you. Name someone else in the party."),
            to if to.is_some_and(|to| !self.company.has(to)) || to.is_some() != is_aimed => {
                Some("Name someone in the party.")
            }
            _ => self.game.objection(step, &self.company),
        }
    }
}

impl Clone for PartyPlay {
    fn clone(&self) -> Self {
        Self { setup: self.setup.clone(), game: self.game.duplicate(), ..*self }
    }
}
