//! An analysis board in and out of a file. Nothing is stored.

use hexhall_protocol::study::Study;

use crate::analysis::{LineError, bad_request, play};
use crate::history::History;

impl History {
    /// The first record in a file.
    pub async fn read_study(&self, file: Vec<u8>) -> Result<Study, LineError> {
        self.pool.run(move || hexhall_records::study::read(&file)).await?.map_err(bad_request)
    }

    /// SGF for Hex, and PGN for Chexs.
    pub async fn write_study(&self, mut study: Study) -> Result<String, LineError> {
        let write = move || {
            let (end, moves) = play(&study.rules, &study.moves)?;
            study.moves = moves.iter().map(ToString::to_string).collect();
            hexhall_records::study::write(study, &end).map_err(bad_request)
        };
        self.pool.run(write).await?
    }
}
