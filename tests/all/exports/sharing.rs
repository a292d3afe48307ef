//! One memory for two exported agents. In each language both look round in the open, and then share, in both directions.
//! The second walks on, and each prints the length of its saved state.

use hampton::{Agent, Cell, Language};

use super::printed_by;
use crate::common::at;

const TREE: &str = "(view 3) (isRouteAheadA turnRight moveForward)";

fn check(language: Language, game: &str) {
    let (open, goal) = (|_| Cell::OPEN, at(99, 0));
    let [mut a, mut b] = [0, 40].map(|y| Agent::new(&TREE.parse().unwrap(), at(0, y), goal).guarded());
    a.move_toward(&open, goal);
    b.move_toward(&open, goal);
    b.share_memory(&mut a);
    a.share_memory(&mut b);
    (0..30).for_each(|_| _ = b.move_toward(&open, goal));
    assert_eq!(printed_by(language, TREE, game), format!("{} {}", a.save_state().len(), b.save_state().len()));
}

#[test]
fn rust_agents_share_a_memory() {
    let game = "mod agent; use agent::*;
        fn main() {
            let (mut a, mut b, open) = (Agent::new(0, 0, 99, 0), Agent::new(0, 40, 99, 0), |_, _| Some(Cell::Ground(0)));
            a.move_toward(&open, 99, 0); b.move_toward(&open, 99, 0); b.share_memory(&mut a); a.share_memory(&mut b);
            std::thread::scope(|threads| { threads.spawn(|| for _ in 0..30 { b.move_toward(&open, 99, 0); }); });
            println!(\"{} {}\", a.save_state().len(), b.save_state().len());
        }";
    check(Language::Rust, game);
}

#[test]
#[ignore = "needs Python, Node.js and Lua"]
fn agents_in_scripts_share_a_memory() {
    let game = "from agent import *\na, b = (Agent(lambda x, y: 0, 0, y, 99, 0) for y in (0, 40))\n\
        a.move_toward(99, 0); b.move_toward(99, 0); b.share_memory(a); a.share_memory(b)\n\
        for _ in range(30): b.move_toward(99, 0)\nprint(len(a.save_state()), len(b.save_state()))";
    check(Language::Python, game);
    let game =
        "import { Agent } from './agent.mjs'; const [a, b] = [0, 40].map((y) => new Agent(() => 0, 0, y, 99, 0));
        a.moveToward(99, 0); b.moveToward(99, 0); b.shareMemory(a); a.shareMemory(b);
        for (let turn = 0; turn < 30; turn++) b.moveToward(99, 0);
        console.log(`${a.saveState().length} ${b.saveState().length}`);";
    check(Language::JavaScript, game);
    let game = "local Agent, open = require('agent'), function() return 0 end
        local a, b = Agent.new(open, 0, 0, 99, 0), Agent.new(open, 0, 40, 99, 0)
        a:move_toward(99, 0) b:move_toward(99, 0) b:share_memory(a) a:share_memory(b)
        for _ = 1, 30 do b:move_toward(99, 0) end print(#a:save_state(), #b:save_state())";
    check(Language::Lua, game);
}

#[test]
#[ignore = "needs a C compiler, mono-mcs and godot3-server"]
fn agents_in_c_csharp_and_gdscript_share_a_memory() {
    let game = "#include <stdio.h>\n#include \"agent.h\"
        static int open(void *level, int x, int y) { return level && x && y; }
        int main(void) {
            static Agent a, b;
            static AgentVisit visits[2][256];
            agent_init(&a, open, NULL, visits[0], 256, 0, 0, 99, 0); agent_init(&b, open, NULL, visits[1], 256, 0, 40, 99, 0);
            agent_move_toward(&a, 99, 0); agent_move_toward(&b, 99, 0); agent_share_memory(&b, &a); agent_share_memory(&a, &b);
            for (int turn = 0; turn < 30; turn++) { agent_move_toward(&b, 99, 0); }
            printf(\"%d %d\", agent_save_state(&a, NULL, 0), agent_save_state(&b, NULL, 0));
        }";
    check(Language::C, game);
    let game = "class Game { static void Main() {
            Hampton.Agent a = new Hampton.Agent((x, y) => 0, 0, 0, 99, 0), b = new Hampton.Agent((x, y) => 0, 0, 40, 99, 0);
            a.MoveToward(99, 0); b.MoveToward(99, 0); b.ShareMemory(a); a.ShareMemory(b);
            for (int turn = 0; turn < 30; turn++) b.MoveToward(99, 0);
            System.Console.Write(a.SaveState().Length + \" \" + b.SaveState().Length);
        } }";
    check(Language::CSharp, game);
    let game = "extends SceneTree\nconst Brain = preload(\"res://agent.gd\")\nfunc cell_at(_x, _y):\n\treturn 0\n\
        func _init():\n\tvar a = Brain.new(self, 0, 0, 99, 0)\n\tvar b = Brain.new(self, 0, 40, 99, 0)\n\
        \ta.move_toward(99, 0); b.move_toward(99, 0); b.share_memory(a); a.share_memory(b)\n\
        \tfor _turn in range(30):\n\t\tb.move_toward(99, 0)\n\tprints(a.save_state().size(), b.save_state().size())\n\tquit()\n";
    check(Language::GdScript, game);
}
