//! The nodes that a search may expand next, as a binary heap. Each entry is two numbers: a total, and its node.

use super::constants::NODE_EXPANDED;
use super::fields::Runtime;

impl Runtime {
    pub(super) fn queue_node(&mut self, node: i32, total: i32) {
        self.queue_end += 2;
        self.frontier.reserve(self.queue_end + 4);
        let at: i32 = self.rise_in_queue(self.queue_end, total, node);
        self.frontier[at] = total;
        self.frontier[at + 1] = node;
    }

    /// Moves a gap up to where this entry belongs.
    /// Of equal totals the newer node comes first, which keeps a search on its way.
    fn rise_in_queue(&mut self, gap: i32, total: i32, node: i32) -> i32 {
        let mut at: i32 = gap;
        loop {
            let parent: i32 = at / 4 * 2;
            if parent == 0 || self.frontier[parent] < total + i32::from(self.frontier[parent + 1] > node) {
                return at;
            }
            self.frontier[at] = self.frontier[parent];
            self.frontier[at + 1] = self.frontier[parent + 1];
            at = parent;
        }
    }

    /// Takes out the node with the lowest total that is not expanded yet; 0 if there is none.
    pub(super) fn take_best_node(&mut self) -> i32 {
        loop {
            if self.queue_end == 0 {
                return 0;
            }
            let best: i32 = self.frontier[3];
            let total: i32 = self.frontier[self.queue_end];
            let last: i32 = self.frontier[self.queue_end + 1];
            self.queue_end -= 2;
            let gap: i32 = self.sink_in_queue();
            let at: i32 = self.rise_in_queue(gap, total, last);
            self.frontier[at] = total;
            self.frontier[at + 1] = last;
            if self.nodes[best + NODE_EXPANDED] == 0 {
                return best;
            }
        }
    }

    /// Moves the gap at the top down to the bottom.
    fn sink_in_queue(&mut self) -> i32 {
        let mut at: i32 = 2;
        loop {
            let mut child: i32 = 2 * at;
            if child > self.queue_end {
                return at;
            }
            let to_beat: i32 = self.frontier[child] + i32::from(self.frontier[child + 3] > self.frontier[child + 1]);
            child += 2 * i32::from(child < self.queue_end && self.frontier[child + 2] < to_beat);
            self.frontier[at] = self.frontier[child];
            self.frontier[at + 1] = self.frontier[child + 1];
            at = child;
        }
    }
}
