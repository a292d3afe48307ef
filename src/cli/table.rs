//! One table, as aligned text, Markdown, LaTeX or CSV. Users' names stay text in each.

use comfy_table::{CellAlignment, presets};
use serde::Serialize;
use serde_json::Value;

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
        let numeric =
            |cell: &str| cell.is_empty() || cell.starts_with(|c: char| c.is_ascii_digit() || "+-±".contains(c));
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
        let escape = |cell: &String| markdown_text(cell);
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let rule = (0..self.header.len())
            .map(|column| if self.is_numeric(column) { "--:" } else { "---" }.to_owned())
            .collect();
        let rows = self.rows.iter().map(|row| line(row.iter().map(escape).collect()));
        [line(self.header.iter().map(escape).collect()), line(rule)].into_iter().chain(rows).collect()
    }

    /// A float that needs no package.
    pub fn latex(&self, caption: &str) -> String {
        let line =
            |row: &Vec<String>| row.iter().map(|cell| latex_text(cell)).collect::<Vec<_>>().join(" & ") + " \\\\\n";
        let columns: String =
            (0..self.header.len()).map(|column| if self.is_numeric(column) { 'r' } else { 'l' }).collect();
        let caption = latex_text(caption);
        let header = line(&self.header);
        let rows = self.rows.iter().map(line).collect::<String>();
        let body =
            format!("\\begin{{tabular}}{{{columns}}}\n\\hline\n{header}\\hline\n{rows}\\hline\n\\end{{tabular}}");
        format!("\\begin{{table}}\n\\centering\n\\caption{{{caption}}}\n{body}\n\\end{{table}}\n")
    }

    pub fn csv(&self) -> String {
        csv(std::iter::once(&self.header).chain(&self.rows))
    }
}

/// A column for each field of some flat records. It does not hold every cell at once.
pub(super) fn csv_of_records(records: impl IntoIterator<Item = impl Serialize>) -> String {
    csv_with(&[], records)
}

/// As `csv_of_records`, where the first record may lack some `optional` fields that others have.
pub(super) fn csv_with(optional: &[&str], records: impl IntoIterator<Item = impl Serialize>) -> String {
    let fields =
        |record| if let Ok(Value::Object(fields)) = serde_json::to_value(record) { Some(fields) } else { None };
    let mut records = records.into_iter().filter_map(fields).peekable();
    let Some(first) = records.peek() else { return String::new() };
    let more = optional.iter().filter(|&&name| !first.contains_key(name)).map(|&name| name.to_owned());
    let header: Vec<String> = first.keys().cloned().chain(more).collect();
    let cell = |value: Value| match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        other => other.to_string(),
    };
    let row = |mut record: serde_json::Map<_, _>| {
        header.iter().map(|name| record.get_mut(name).map(Value::take).map(cell).unwrap_or_default()).collect()
    };
    csv([header.clone()].into_iter().chain(records.map(row)))
}

fn csv(rows: impl Iterator<Item = impl AsRef<[String]>>) -> String {
    // A spreadsheet would run a cell that starts like a formula.
    let inert = |cell: &String| {
        let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']) && cell.parse::<f64>().is_err();
        format!("{}{}", if is_formula { "'" } else { "" }, names::one_line(cell))
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        // Writing rows of one length into memory has no way to fail.
        _ = writer.write_record(row.as_ref().iter().map(inert));
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

pub(super) fn markdown_text(text: &str) -> String {
    names::one_line(text)
        .chars()
        .flat_map(|c| "\\|*_`[]<>&~$".contains(c).then_some('\\').into_iter().chain([c]))
        .collect()
}

pub(super) fn latex_text(text: &str) -> String {
    let spell = |c: char| match c {
        '\\' => r"\textbackslash{}".to_owned(),
        '~' => r"\textasciitilde{}".to_owned(),
        '^' => r"\textasciicircum{}".to_owned(),
        '<' | '>' | '|' => format!("${c}$"),
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{c}"),
        // After the end of a row, these would be taken as its options.
        '[' | '*' => format!("{{{c}}}"),
        '\u{fffd}' => "?".to_owned(),
        _ => c.to_string(),
    };
    names::one_line(text).chars().map(spell).collect()
}
