//! What players tell the moderators.

use hexhall_lobby::{Error, refuse, rows};
use hexhall_protocol::club::{NewReport, Report, ReportPage};
use hexhall_protocol::{ErrorCode, NoticeKind, Timestamp, Uuid};
use hexhall_store::{MemberFilter, ReportRow};

use super::Moderator;
use crate::app::App;
use crate::inbox;
use crate::query::{Paging, page};

const LONGEST_TEXT: usize = 2_000;
const MODERATORS_TOLD: u32 = 100;

impl App {
    /// Stores a report, and tells the moderators.
    pub async fn report(&self, reporter: Uuid, new: NewReport) -> Result<(), Error> {
        let (text, at) = (new.text.trim().replace("\r\n", "\n"), self.clock.now());
        if !(1..=LONGEST_TEXT).contains(&text.chars().count())
            || text.contains(|c: char| c.is_control() && !matches!(c, '\n' | '\t'))
        {
            return refuse(
                ErrorCode::BadRequest,
                format!("`text` has 1 to {LONGEST_TEXT} characters, and no control characters"),
            );
        }
        let player = self.history.account(&new.player).await?.id;
        let game = match new.game {
            Some(name) => Some(self.history.find(&name).await?),
            None => None,
        };
        self.limits.reports.spend(reporter)?;
        let staff = self
            .history
            .store
            .members(&MemberFilter { staff: Some(true), ..MemberFilter::default() }, MODERATORS_TOLD)
            .await?;
        let notices = Vec::from_iter(
            staff
                .iter()
                .map(|moderator| inbox::post(inbox::notice(moderator.id, NoticeKind::Report, at, None))),
        );
        Ok(self
            .store
            .add_report(
                &ReportRow { id: Uuid::now_v7(), at: at.millis(), reporter, player, game, text },
                &notices,
            )
            .await?)
    }
}

impl Moderator<'_> {
    /// A page of the open reports, oldest first.
    pub async fn reports(&self, paging: &Paging) -> Result<ReportPage, Error> {
        let limit = paging.limit()?;
        let (found, next) =
            page(self.store.reports(paging.cursor.unwrap_or_default(), limit + 1).await?, limit, |row| {
                row.id
            });
        let people =
            rows::people(self.store, found.iter().flat_map(|row| [row.reporter, row.player]).collect())
                .await?;
        let report = |row: ReportRow| {
            Report::new(
                row.id,
                Timestamp::from_millis(row.at),
                people.get(row.reporter),
                people.get(row.player),
                row.game,
                row.text,
            )
        };
        Ok(ReportPage::new(found.into_iter().map(report).collect(), next))
    }

    /// Removes a report that has been dealt with.
    pub async fn close_report(&self, id: Uuid) -> Result<(), Error> {
        let Some(report) = self.store.reports(id, 1).await?.pop().filter(|report| report.id == id) else {
            return refuse(ErrorCode::NotFound, "there is no open report with that id");
        };
        Ok(self
            .store
            .remove_report(id, &[self.log("close_report", Some(report.player), report.game)])
            .await?)
    }
}
