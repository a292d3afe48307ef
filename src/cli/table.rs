//! One table, as aligned text, Markdown or CSV. Users' names stay text in each.

use comfy_table::{CellAlignment, presets};

use crate::names;

/// Rows of cells under a header. Columns whose cells all start like numbers are right-aligned.
pub(super) struct Table {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new<'a>(header: impl IntoIterator<Item = &'a str>) -> Self {
        Self { header: header.into_iter().map(str::to_owned).collect(), rows: Vec::new() }
    }

    fn is_numeric(&self, column: usize) -> bool {
        let numeric = |cell: &str| cell.is_empty() || cell.starts_with(|c: char| c.is_ascii_digit() || "+-±".contains(c));
        column > 0 && self.rows.iter().all(|row| numeric(&row[column]))
    }

    pub fn text(&self) -> String {
        let mut table = comfy_table::Table::new();
        let clean = |row: &Vec<String>| row.iter().map(|cell| names::one_line(cell)).collect::<Vec<_>>();
        table.load_style(presets::NOTHING).set_header(clean(&self.header)).add_rows(self.rows.iter().map(clean));
        for (number, column) in table.column_iter_mut().enumerate() {
            column.set_padding((0, 2));
            column.set_cell_alignment(if self.is_numeric(number) { CellAlignment::Right } else { CellAlignment::Left });
        }
        table.trim_fmt() + "\n"
    }

    pub fn markdown(&self) -> String {
        let escape = |cell: &String| -> String {
            names::one_line(cell).chars().flat_map(|c| "\\|*_`[]<>&~$".contains(c).then_some('\\').into_iter().chain([c])).collect()
        };
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let rule = (0..self.header.len()).map(|column| if self.is_numeric(column) { "--:" } else { "---" }.to_owned()).collect();
        let rows = self.rows.iter().map(|row| line(row.iter().map(escape).collect()));
        [line(self.header.iter().map(escape).collect()), line(rule)].into_iter().chain(rows).collect()
    }

    pub fn csv(&self) -> String {
        // A spreadsheet would run a cell that starts like a formula.
        let inert = |cell: &String| {
            let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']) && cell.parse::<f64>().is_err();
            format!("{}{}", if is_formula { "'" } else { "" }, names::one_line(cell))
        };
        let mut writer = csv::Writer::from_writer(Vec::new());
        for row in std::iter::once(&self.header).chain(&self.rows) {
            // Writing rows of one length into memory has no way to fail.
            _ = writer.write_record(row.iter().map(inert));
        }
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
    }
}
