//! CSV that a spreadsheet opens as it is, with every cell staying text.

use std::io::{self, Write};

/// Without it Excel reads UTF-8 as the machine's old encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct Sheet<W: Write>(csv::Writer<W>);

impl<W: Write> Sheet<W> {
    pub fn begin(mut out: W, header: &[&str]) -> csv::Result<Self> {
        out.write_all(BYTE_ORDER_MARK.as_bytes())?;
        let mut csv = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(out);
        csv.write_record(header)?;
        Ok(Self(csv))
    }

    pub fn row(&mut self, cells: &[String]) -> csv::Result<()> {
        self.0.write_record(cells.iter().map(|cell| defuse(cell)))
    }

    pub fn end(mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Puts an apostrophe before anything that a spreadsheet would take for a formula. Where Excel
/// splits on semicolons, a cell can also begin in the middle of ours.
fn defuse(cell: &str) -> String {
    let mut safe = String::with_capacity(cell.len());
    let mut could_begin_cell = true;
    for character in cell.chars() {
        if could_begin_cell && "=+-@＝＋－＠".contains(character) {
            safe.push('\'');
        }
        could_begin_cell = character == ';' || (could_begin_cell && " \"".contains(character));
        safe.push(character);
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cell_can_become_a_formula() {
        let cells = ["=1+1", "+A1", "-2", "@SUM(A1)", "＝1", "x; \"=1", "Anne-Zoë", "a=b"];
        let safe = ["'=1+1", "'+A1", "'-2", "'@SUM(A1)", "'＝1", "x; \"'=1", "Anne-Zoë", "a=b"];
        assert_eq!(cells.map(defuse), safe);
    }
}
