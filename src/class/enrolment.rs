//! The class list: who is on it, the codes on their slips, and closing the class to all others.

use super::Class;
use super::denied::{Denied, Ruling};
use super::people::Person;
use crate::player::{ClassList, CodeHash, Identity, Name, PlayerId, ResumeCode};
use crate::store::{Enrolment, Student};

/// What a list of names does to the class list.
#[derive(Debug, Default, PartialEq)]
pub struct Intake {
    pub new: Vec<Name>,
    /// Players who have given that name. They go on the list, with their games and their code.
    pub recognised: Vec<(Name, PlayerId)>,
    pub already_listed: Vec<Name>,
}

pub struct Slip {
    pub person: Person,
    /// `None` if the host key has changed since the code was made.
    pub code: Option<ResumeCode>,
}

impl Class {
    /// What [`Self::import`] would do.
    pub async fn preview(&self, names: &[Name]) -> Ruling<Intake> {
        let students = self.students().await?;
        let intake = Intake::of(names, students.iter().collect());
        require_room(&students, &intake).map(|()| intake)
    }

    /// Adds those who are not on the list yet. A name that comes twice is two students.
    pub async fn import(&self, names: &[Name]) -> Ruling<Intake> {
        let _turn = self.turn().await?;
        let intake = self.preview(names).await?;
        self.take_in(&intake).await.map(|_| intake)
    }

    /// Adds one student, even if the list has that name. True if they were playing already.
    pub async fn enroll(&self, name: Name) -> Ruling<(Slip, bool)> {
        let _turn = self.turn().await?;
        let students = self.students().await?;
        let unlisted = students.iter().filter(|student| student.enrolment.is_none());
        let intake = Intake::of(&[name], unlisted.collect());
        require_room(&students, &intake)?;
        Ok((self.take_in(&intake).await?.remove(0), intake.new.is_empty()))
    }

    /// In the order of their names, without kicked students.
    pub async fn slips(&self) -> Ruling<Vec<Slip>> {
        let mut students = self.students().await?;
        students.sort_by_cached_key(|it| it.identity.real_name.as_ref().map(Name::sort_key));
        let slip = |Student { identity, enrolment }| {
            let Enrolment { code_hash, sealed_code, .. } = enrolment?;
            let hash = code_hash?;
            let code = ResumeCode::unseal(sealed_code, &self.slip_pad(&hash));
            Some(Slip {
                person: self.person_of(&identity),
                code: code.filter(|it| it.hash() == hash),
            })
        };
        Ok(students.into_iter().filter_map(slip).collect())
    }

    pub(super) async fn admits(&self, player: PlayerId) -> Ruling<bool> {
        Ok(!self.is_list_only() || self.shared.store.is_listed(player).await?)
    }

    pub(super) fn slip_pad(&self, code: &CodeHash) -> [u8; 32] {
        self.shared.host_key.as_ref().map(|key| key.slip_pad(code)).unwrap_or_default()
    }

    async fn students(&self) -> Ruling<Vec<Student>> {
        if !self.is_classroom {
            return Err(Denied::NeedsClassroom);
        }
        Ok(self.shared.store.students(self.id).await?)
    }

    /// Needs the class's turn.
    async fn take_in(&self, intake: &Intake) -> Ruling<Vec<Slip>> {
        let mut students = Vec::new();
        for (name, player) in &intake.recognised {
            students.push((self.identity(*player).await?, name, ResumeCode::random()));
        }
        for name in &intake.new {
            students.push((
                Identity::new(self.shared.next_player_id()),
                name,
                ResumeCode::random(),
            ));
        }
        let entry = |(student, name, code): &mut (Identity, &Name, ResumeCode)| {
            student.real_name = Some(name.clone());
            let (code_hash, sealed_code) =
                (Some(code.hash()), code.seal(&self.slip_pad(&code.hash())));
            (student.clone(), Enrolment { listed_as: name.clone(), code_hash, sealed_code })
        };
        self.shared.store.enroll(self.id, students.iter_mut().map(entry).collect()).await?;
        let slip = |(student, _, code)| {
            self.note_identity(&student);
            Slip { person: self.person_of(&student), code: Some(code) }
        };
        Ok(students.into_iter().map(slip).collect())
    }
}

impl Intake {
    /// Each of `known` accounts for one name at most.
    fn of(names: &[Name], mut known: Vec<&Student>) -> Self {
        known.retain(|student| student.enrolment.is_some() || !student.identity.is_kicked);
        known.sort_by_key(|student| student.enrolment.is_none());
        let keys = |student: &Student| {
            let listed_as = student.enrolment.as_ref().map(|entry| &entry.listed_as);
            [listed_as, student.identity.real_name.as_ref()].map(|it| it.map(Name::person_key))
        };
        let mut known: Vec<_> = known.into_iter().map(|student| (keys(student), student)).collect();
        let mut intake = Self::default();
        for name in names.iter().cloned() {
            let key = Some(name.person_key());
            match known.extract_if(.., |(keys, _)| keys.contains(&key)).next() {
                Some((_, Student { enrolment: Some(_), .. })) => intake.already_listed.push(name),
                Some((_, student)) => intake.recognised.push((name, student.identity.id)),
                None => intake.new.push(name),
            }
        }
        intake
    }
}

fn require_room(students: &[Student], intake: &Intake) -> Ruling<()> {
    let listed =
        students.iter().filter(|it| it.enrolment.is_some() && !it.identity.is_kicked).count();
    let fits = listed + intake.new.len() + intake.recognised.len() <= ClassList::MOST_NAMES;
    if fits { Ok(()) } else { Err(Denied::ListIsFull) }
}
