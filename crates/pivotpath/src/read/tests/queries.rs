use crate::{Goal, Grid, Query, Result, Rules, Start, read};

fn queries(text: &str) -> Result<Vec<Query>> {
    read::queries(text.as_bytes(), &Grid::new(4, 6)?, &Rules::snake())
}

#[test]
fn csv_and_scenarios_are_read_as_they_are_saved() {
    let query = Query::new().start(Start::at(0, 1)).goal(Goal::at(3, 4));
    for text in [
        "0,1,3,4",
        "```csv\n0 1 3 4\n\n```",
        "\u{feff}start_row;start_col;goal_row;goal_col\r\n0;1;3;4\r\n;;;\r\n",
        "Trips,,,\n\"Start Row\",\"Start Col\",\"Goal Row\",\"Goal Col\"\n0.0,1.0,3.0,4.0",
        "name\tgoal_col\tgoal_row\tstart_col\tstart_row\n\"door, east\"\t4\t3\t1\t0",
        ",start_row,start_col,goal_row,goal_col,start_pose,goal_pose\n0,0,1,3,4,,",
        "# start_row start_col goal_row goal_col\n0 1 3 4",
        // Here x comes first, and is the column.
        "version 1\n0\tmaps/old name.map\t6\t4\t1\t0\t4\t3\t4.24264\n",
        "version 1.0\r\n\r\n0 a.map 6 4 1 0 4 3 0\r\n\r\n",
    ] {
        assert_eq!(queries(text), Ok(vec![query.clone()]), "{text}");
    }
}

#[test]
fn poses_mean_what_they_mean_in_a_query() {
    let query =
        Query::new().start(Start::at(0, 1).pose("vertical")).goal(Goal::at(2, 4).pose("any"));
    assert_eq!(queries("0,1,2,4,vertical,any"), Ok(vec![query]));
}

#[test]
fn broken_queries_are_refused_at_their_place() {
    for (text, words) in [
        ("", "empty"),
        ("0,1,3,4\n0,1,3", "line 2, column 1: this line has no goal_col"),
        ("0,1,3,4\n0,,3,4", "no start_col"),
        ("0,1,3,4\n0,1.5,3,4", "line 2, column 3: `1.5`"),
        ("O,1,3,4\n0,1,3,4", "line 1, column 1: `O`"),
        ("0,1,3,4\n#DIV/0!,1,3,4", "`#DIV/0!`"),
        ("0,1,4,4", "outside"),
        ("0,-1,3,4", "outside"),
        ("0,1,3,4,upright", "upright"),
        ("x1,y1,x2,y2\n0,1,3,3", "name the columns"),
        ("start_row,start_col,goal_row\n0,1,3", "no column is named goal_col"),
        ("version 1\n0 a.map 4 6 1 0 3 3 0", "width 4 and height 6"),
        ("version 1\n0 a.map 6 4 0 5 3 3 0", "x comes first"),
        ("version 1\n0 a.map 6 4 1 0 3 3", "needs 9"),
        ("start_row,start_col,goal_row,goal_col,end_pose\n0,1,3,4,any", "`end_pose`"),
        ("version 2\n", "version 1"),
    ] {
        let error = queries(text).expect_err(text).to_string();
        assert!(error.contains(words), "{text}: {error}");
    }
}
