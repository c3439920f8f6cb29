//! The working as one line of JSON, written as it is made.

use std::io::{self, Write};

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::working::{Details, Working};

/// Stands for a wall among the labels of regions.
const NO_REGION: i64 = -1;

pub fn write_json(working: &Working, mut output: impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut output, working)?;
    output.write_all(b"\n")
}

impl Serialize for Working<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (rows, columns) = (self.case.rows(), self.case.columns());
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("case", &self.number)?;
        object.serialize_entry("puzzle", &self.case.puzzle().to_string())?;
        object.serialize_entry("rows", &rows)?;
        object.serialize_entry("columns", &columns)?;
        object.serialize_entry(
            "grid",
            &Array(|| self.case.each_row().map(String::from_utf8_lossy)),
        )?;
        match &self.details {
            Details::Lake(lake) => {
                object.serialize_entry("answer", &lake.answer)?;
                object.serialize_entry(
                    "melt_days",
                    &Array(|| lake.days.as_slice().chunks(columns)),
                )?;
                object.serialize_entry("route", &lake.route)?;
            }
            Details::Walls(walls) => {
                let labels = |row| {
                    Array(move || {
                        (0..columns).map(move |column| {
                            walls.regions.label(row, column).map_or(NO_REGION, i64::from)
                        })
                    })
                };
                let digits = walls.answer.to_string();
                object.serialize_entry("answer", &Array(|| digits.lines()))?;
                object.serialize_entry("regions", &Array(|| (0..rows).map(labels)))?;
                object.serialize_entry("region_sizes", walls.regions.sizes())?;
            }
        }
        object.end()
    }
}

/// Serialises as an array of what the function's iterator yields, so no array is held in memory.
struct Array<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Array<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((self.0)())
    }
}
