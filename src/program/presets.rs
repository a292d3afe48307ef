//! The named sets of built-in words.

/// Each is a list of groups and single words, where `-word` leaves out one that any list has at first.
pub(super) const PRESETS: [(&str, &str); 11] = [
    ("hampton", "hampton"),
    ("scout", "hampton,sides,record,flags"),
    ("tracker", "hampton,sides,record,trail"),
    ("ranger", "hampton,sides,record,trail,ways"),
    ("navigator", "hampton,sides,record,trail,route-a"),
    ("traffic", "route-a,crowd"),
    ("runner", "hampton,sides,trail,route-a,sight,wait"),
    ("explorer", "isBlockedAhead1,isBlockedAhead2,isBlockedLeft,isBlockedRight,trail,route-a"),
    ("forager", "isBlockedAhead1,isBlockedAhead2,isBlockedLeft,isBlockedRight,trail,route-a,food"),
    ("ant", "isFoodAhead,order,-doBoth"),
    ("mind", "flags,order,-doBoth,-moveForward,-turnLeft,-turnRight"),
];
