//! Finds the players that can go on together: a largest clique in the graph of working links.

use crate::seats::Seats;

/// The largest group that has `seat`, at least `least` seats, and a link between each two of them.
/// Of two that are as large, it is the one with the earliest seat that the other lacks.
///
/// `links` gives the others that each seat is linked to, and must be symmetric.
pub(super) fn largest(seat: usize, links: &[Seats], least: usize) -> Option<Seats> {
    let mut search = Search { links, least, best: None };
    search.extend(Seats::only(seat), links[seat]);
    search.best
}

struct Search<'a> {
    links: &'a [Seats],
    /// The size that a group needs to be the best so far.
    least: usize,
    best: Option<Seats>,
}

impl Search<'_> {
    /// Tries the ways to add to `group` from `open`, whose seats are linked to all of it.
    fn extend(&mut self, group: Seats, open: Seats) {
        if group.len() + self.most_that_fit(open) < self.least {
            return;
        }
        let Some(next) = open.first() else {
            (self.best, self.least) = (Some(group), group.len() + 1);
            return;
        };
        self.extend(group | Seats::only(next), open & self.links[next]);
        self.extend(group, open - Seats::only(next));
    }

    /// An upper bound that keeps the search short: of two seats with no link, only one fits.
    fn most_that_fit(&self, mut open: Seats) -> usize {
        let mut count = 0;
        while let Some(seat) = open.first() {
            open = open - Seats::only(seat);
            open = open - (open - self.links[seat]).first().into_iter().collect();
            count += 1;
        }
        count
    }
}
