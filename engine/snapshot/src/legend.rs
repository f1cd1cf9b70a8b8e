//! What the numbers in a snapshot stand for.

use std::collections::BTreeMap;

use crate::Cue;

/// The names and sizes that a snapshot refers to by number. It changes only with the content.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "recording", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Legend {
    /// How many ticks make a second.
    pub ticks_per_second: f32,
    /// The templates, indexed by [`Batch::template`](crate::Batch::template).
    pub templates: Vec<TemplateInfo>,
    /// The name of each bit of [`Conditions`](crate::column::Conditions).
    pub conditions: Vec<String>,
    /// For the number of each [`CueKind`](crate::CueKind), the names of its cues.
    pub cues: BTreeMap<u16, Vec<String>>,
}

impl Default for Legend {
    fn default() -> Self {
        let (templates, conditions, cues) = Default::default();
        Self { ticks_per_second: 30.0, templates, conditions, cues }
    }
}

impl Legend {
    /// The name of a cue's effect, sound, weapon or death type. It is empty if there is none.
    pub fn cue_name(&self, cue: &Cue) -> &str {
        let name = self.cues.get(&cue.kind.0).and_then(|names| names.get(cue.name as usize));
        name.map_or("", String::as_str)
    }
}

/// What a view needs to know of a template, even with no content at hand.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "recording", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct TemplateInfo {
    /// The template's name.
    pub name: String,
    /// Its `KindOf` flags.
    pub kinds: Vec<String>,
    /// The least and the greatest corner of the box around it, when it is at the origin facing +x.
    pub bounds: [[f32; 3]; 2],
    /// `Draw` and `ClientUpdate` blocks that code gave it, as INI text.
    pub looks: String,
}

impl TemplateInfo {
    /// A template with no flags, of a length, width and height, that stands on its position.
    pub fn new(name: &str, [length, width, height]: [f32; 3]) -> Self {
        let bounds = [[-length / 2.0, -width / 2.0, 0.0], [length / 2.0, width / 2.0, height]];
        Self { name: name.to_owned(), bounds, ..Self::default() }
    }

    /// Whether it has a `KindOf` flag.
    pub fn is(&self, kind: &str) -> bool {
        self.kinds.iter().any(|each| each.eq_ignore_ascii_case(kind))
    }
}
