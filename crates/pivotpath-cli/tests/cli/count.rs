use crate::harness::{EXAMPLE, Folder, pivotpath};

#[test]
fn each_grid_gets_its_number_of_cheapest_routes() {
    let grids = format!("{EXAMPLE}\n[[0,0],[1,0]]\n");
    assert_eq!(pivotpath("count", &grids).answer(), "9\n0\n");
    let json = pivotpath("count --json", &grids).json();
    assert_eq!((json[0]["count"].as_str(), json[1]["index"].as_u64()), (Some("9"), Some(1)));
}

#[test]
fn an_infinite_number_is_an_error_for_its_own_file_alone() {
    pivotpath("count --all", EXAMPLE).refused(&["infinite", "cycle"]);
    let free_steps = "[[1,0,0,1]]";
    pivotpath("count --rules point --weights", free_steps).refused(&["cycle that costs nothing"]);
    let folder = Folder::new().with("spins", EXAMPLE).with("corridor", "[[0,0,0]]");
    let run = folder.pivotpath("count --all spins corridor", "");
    assert_eq!((run.status, &*run.out), (Some(2), "error\n1\n"));
}
