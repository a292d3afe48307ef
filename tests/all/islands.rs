//! Islands, on threads and on MPI ranks.

use crate::common::{Desk, TINY};
use crate::evolution::results;

/// The tests on ranks run unoptimised, where the `ranger` senses would take minutes.
fn evolve(generations: u64, out: &str) -> String {
    format!(
        "evolve {TINY} --senses tracker --islands 5 --set migration=7 --generations {generations} --out {out} --resume"
    )
}

#[test]
fn islands_give_one_result_on_any_threads_and_across_a_resume() {
    let desk = Desk::new();
    desk.ok(&format!("{} --threads 1", evolve(30, "one")));
    desk.ok(&format!("{} --threads 2", evolve(30, "two")));
    for generations in [7, 8, 30] {
        desk.ok(&format!("{} --threads 5", evolve(generations, "five")));
    }
    assert_eq!([results(&desk, "two"), results(&desk, "five")], [results(&desk, "one"), results(&desk, "one")]);
    desk.ok(&evolve(30, "apart").replace("migration=7", "migration=99"));
    assert_ne!(results(&desk, "apart"), results(&desk, "one"), "migrants change a run");
}

#[cfg(feature = "mpi")]
mod on_ranks {
    use std::process::{Command, Stdio};

    use super::{Desk, evolve, results};
    use crate::common::{Ran, wait_until};

    /// In a network namespace of its own, which has only loopback.
    fn mpirun(desk: &Desk, ranks: usize, line: &str) -> Command {
        let flags = "--allow-run-as-root --oversubscribe --bind-to none --mca plm isolated --mca pml ob1 --mca btl self,vader \
                     --mca btl_vader_single_copy_mechanism none --mca oob_tcp_if_include lo";
        let script = format!(
            "ip link set lo up && exec mpirun {flags} -H localhost:{ranks} -n {ranks} \"$0\" {line} --threads 1"
        );
        let mut command = desk.tool("unshare");
        command.args(["--map-root-user", "--net", "sh", "-c", &script, env!("CARGO_BIN_EXE_hampton")]);
        command
    }

    #[test]
    #[ignore = "needs Open MPI"]
    fn any_number_of_ranks_gives_the_result_of_one_process() {
        let desk = Desk::new();
        desk.ok(&evolve(16, "alone"));
        for ranks in [1, 2, 3, 6] {
            let printed =
                Ran::of(&mut mpirun(&desk, ranks, &format!("{} --json", evolve(16, &ranks.to_string())))).ok();
            assert_eq!(printed.contains(&format!("\"ranks\":{ranks}")), ranks > 1, "{printed}");
            assert_eq!(results(&desk, &ranks.to_string()), results(&desk, "alone"));
        }
    }

    #[test]
    #[ignore = "needs Open MPI"]
    fn after_a_rank_is_killed_the_run_resumes_on_other_ranks() {
        let desk = Desk::new();
        let line = format!("{} --checkpoint-every 1ms", evolve(1_000_000, "killed"));
        let mut job = mpirun(&desk, 3, &line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let generations = || {
            std::fs::read_to_string(desk.path("killed/history.csv")).map_or(0, |history| history.lines().count() as u64)
        };
        wait_until(|| generations() > 10);
        Ran::of(desk.tool("pkill").args(["-KILL", "--newest", "--parent", &job.id().to_string()])).ok();
        assert!(!job.wait().unwrap().success());
        let last = generations() + 8;
        let resumed = Ran::of(&mut mpirun(&desk, 2, &evolve(last, "killed")));
        assert!(resumed.status == Some(0) && resumed.err.contains("from generation"), "{}", resumed.err);
        desk.ok(&evolve(last, "whole"));
        assert_eq!(results(&desk, "killed"), results(&desk, "whole"));
    }

    #[test]
    #[ignore = "needs Open MPI"]
    fn bad_input_ends_every_rank() {
        let ran = Ran::of(&mut mpirun(&Desk::new(), 2, "evolve missing.txt --islands 2"));
        assert!(ran.status == Some(2) && ran.err.contains("missing.txt"), "{}", ran.err);
    }
}
