// Breadth-first search over pairs of cell numbers.
use std::collections::{HashSet, VecDeque};
use std::io::{self, Read};

fn solve(cells: &[u8], width: isize) -> i32 {
    let at = |cell: isize| cells[cell as usize];
    let find = |mark: u8| cells.iter().position(|&c| c == mark).unwrap() as isize;
    let roll = |mut cell: isize, step: isize| {
        while at(cell) != b'O' && at(cell + step) != b'#' {
            cell += step;
        }
        cell
    };
    let mut seen = HashSet::new();
    let mut queue = VecDeque::new();
    queue.push_back((find(b'R'), find(b'B'), 0));
    while let Some((from_red, from_blue, tilts)) = queue.pop_front() {
        if tilts == 10 || !seen.insert((from_red, from_blue)) {
            continue;
        }
        for &step in &[1, -1, width, -width] {
            let (mut red, mut blue) = (roll(from_red, step), roll(from_blue, step));
            if at(blue) == b'O' {
                continue;
            }
            if at(red) == b'O' {
                return tilts + 1;
            }
            if red == blue {
                if from_red * step < from_blue * step {
                    red -= step;
                } else {
                    blue -= step;
                }
            }
            queue.push_back((red, blue, tilts + 1));
        }
    }
    -1
}

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let words: Vec<&str> = text.split_whitespace().collect();
    let width = words[1].parse().unwrap();
    println!("{}", solve(words[2..].concat().as_bytes(), width));
}
