//! Makes the agent's struct and the layout of its saved state from one list of fields.

/// The highest value that a state may have for a field of each type. Only a coordinate may be negative.
macro_rules! limit {
    (Coordinate) => {
        FURTHEST
    };
    (bool) => {
        1
    };
    (Quarters) => {
        3
    };
    (Eighths) => {
        7
    };
    (Plans) => {
        super::constants::PLAN_END.pow(3) - 1
    };
    ($count:ident) => {
        MOST
    };
}

/// Takes the two structs of `runtime/fields.rs`, and makes `Runtime` and `LIMITS`.
macro_rules! laid_out {
    (
        struct Saved { $($(#[$doc:meta])* $_shown:vis $saved:ident: $kind:ident,)+ }
        struct Unsaved { $($(#[$unsaved_doc:meta])* $unsaved:ident: $type:ty,)+ }
    ) => {
        #[derive(Clone, Debug)]
        pub(crate) struct Runtime {
            pub nature: Nature,
            pub tree: Tree,
            /// A memory that it shares. That takes the place of `cells` during each call.
            pub shared: Option<SharedList>,
            $($(#[$doc])* pub $saved: $kind,)+
            $($(#[$unsaved_doc])* pub $unsaved: $type,)+
        }

        /// The limit of each number of a state, as far as the first cell of its trail.
        pub(crate) const LIMITS: &[i32] =
            &[STATE_VERSION, $($crate::walk::layout::limit!($kind),)+ FURTHEST, FURTHEST, MOST];

        #[allow(clippy::unnecessary_cast, clippy::cast_lossless, reason = "the fields have three types")]
        impl Runtime {
            pub(crate) fn blank(nature: Nature, tree: Tree) -> Self {
                Self { nature, tree, shared: None, $($saved: <_>::default(),)+ $($unsaved: <_>::default(),)+ }
            }

            pub(crate) fn write_fields(&self) -> Vec<i32> {
                vec![STATE_VERSION, $(self.$saved as i32,)+]
            }

            pub(crate) fn read_fields(&mut self, state: &[i32]) {
                let mut at = 0;
                $(
                    at += 1;
                    self.$saved = $crate::walk::layout::FromNumber::of(self.saved(state, at));
                )+
            }
        }
    };
}

pub(super) use {laid_out, limit};

pub(super) trait FromNumber {
    fn of(number: i32) -> Self;
}

impl FromNumber for i32 {
    fn of(number: i32) -> Self {
        number
    }
}

impl FromNumber for usize {
    fn of(number: i32) -> Self {
        number as Self
    }
}

impl FromNumber for bool {
    fn of(number: i32) -> Self {
        number != 0
    }
}
