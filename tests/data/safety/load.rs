fn descend(depth: usize) -> usize {
    let below = if depth == 0 { 0 } else { descend(depth - 1) };
    unsafe { std::ptr::read_volatile(&below) }
}

fn fill(bytes: usize) {
    let block = vec![1u8; bytes].leak();
    unsafe { std::ptr::read_volatile(&block.as_ptr()) };
}

fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let (what, n) = line.trim().split_once(' ').unwrap();
    let n: usize = n.parse().unwrap();
    match what {
        "threads" => (0..n).for_each(|_| drop(std::thread::spawn(|| descend(1000)).join())),
        "hoard" => (0..n).for_each(|_| fill(1 << 20)),
        "grab" => fill(n << 20),
        _ => drop(descend(n)),
    }
    println!("1");
}
