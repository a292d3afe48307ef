//! Senses and actions that an exported agent leaves to its game. In each language, a monster with two wounds drinks
//! twice, and then walks east.

use hampton::Language;

use super::printed_by;

const TREE: &str = "(sense isHurt (game)) (action drink) (isHurt moveForward drink)";

fn check(language: Language, game: &str) {
    assert_eq!(printed_by(language, TREE, game), "0 0 1 2 3");
}

#[test]
fn rust_calls_the_game() {
    let game = "mod agent; use agent::*;
        fn main() {
            let (mut agent, mut wounds) = (Agent::new(0, 0, 0, 0), 2);
            let mut game = |word| { wounds -= i32::from(word == Word::Drink); wounds > 0 };
            for _ in 0..5 { agent.explore(&|_, _| Some(Cell::Ground(0)), &mut game); println!(\"{}\", agent.x); }
        }";
    check(Language::Rust, game);
}

#[test]
#[ignore = "needs Python, Node.js and Lua"]
fn the_scripts_call_the_game() {
    let game = "from agent import *\nwounds = [1, 1]\n\
        agent = Agent(lambda x, y: 0, 0, 0, 0, 0, lambda word: wounds.pop() if word is Word.DRINK else bool(wounds))\n\
        for _ in range(5): agent.explore(); print(agent.x)";
    check(Language::Python, game);
    let game = "import { Agent, Word } from './agent.mjs'; let wounds = 2;
        const agent = new Agent(() => 0, 0, 0, 0, 0, (word) => (wounds -= word === Word.DRINK) > 0);
        for (let turn = 0; turn < 5; turn++) { agent.explore(); console.log(`${agent.x}`); }";
    check(Language::JavaScript, game);
    let game = "local Agent, wounds = require('agent'), 2
        local function game(word) if word == Agent.Word.DRINK then wounds = wounds - 1 end return wounds > 0 end
        local agent = Agent.new(function() return 0 end, 0, 0, 0, 0, game)
        for _ = 1, 5 do agent:explore() print(agent.x) end";
    check(Language::Lua, game);
}

#[test]
#[ignore = "needs a C compiler, mono-mcs and godot3-server"]
fn c_csharp_and_gdscript_call_the_game() {
    let game = "#include <stdio.h>\n#include \"agent.h\"
        static int cell_at(void *level, int x, int y) { return !level && x && y; }
        static bool game(void *wounds, AgentWord word) { return (*(int *)wounds -= word == AGENT_WORD_DRINK) > 0; }
        int main(void) {
            Agent agent;
            int wounds = 2;
            agent_init(&agent, cell_at, &wounds, NULL, 0, 0, 0, 0, 0, game);
            for (int turn = 0; turn < 5; turn++) { agent_explore(&agent); printf(\"%d \", agent.x); }
        }";
    check(Language::C, game);
    let game = "class Game { static void Main() {
            int wounds = 2;
            var agent = new Hampton.Agent((x, y) => 0, 0, 0, 0, 0, word => (wounds -= word == Hampton.Word.Drink ? 1 : 0) > 0);
            for (int turn = 0; turn < 5; turn++) { agent.Explore(); System.Console.WriteLine(agent.X); }
        } }";
    check(Language::CSharp, game);
    let game = "extends SceneTree\nconst Brain = preload(\"res://agent.gd\")\nvar wounds := 2\n\
        func cell_at(_x, _y):\n\treturn 0\n\
        func call_game(word):\n\twounds -= int(word == Brain.Word.DRINK)\n\treturn wounds > 0\n\
        func _init():\n\tvar agent = Brain.new(self, 0, 0, 0, 0)\n\
        \tfor _turn in range(5):\n\t\tagent.explore()\n\t\tprint(agent.x)\n\tquit()\n";
    check(Language::GdScript, game);
}
