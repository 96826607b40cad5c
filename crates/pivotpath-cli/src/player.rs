//! A route played on the terminal's alternate screen.

use std::io::{self, Write, stdout};
use std::time::{Duration, Instant};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{execute, queue};
use pivotpath::draw::{Picture, Terminal};
use signal_hook::consts::SIGINT;
use signal_hook::low_level::raise;

use crate::signals::Hold;

const STEP_SECONDS: f64 = 0.45;
/// A long route is sped up to take no more than this.
const MAX_SECONDS: f64 = 20.0;
/// The pause before the first step and after the last.
const REST_SECONDS: f64 = 1.0;
const TICK: Duration = Duration::from_millis(40);
const KEYS: &str = "space pause  ← → step  Home End  q quit";

/// Plays to the end, or until a key or a signal says to stop.
pub(crate) fn play(picture: &Picture, colour: bool) -> io::Result<()> {
    // In this order, so that the screen is given back before a signal ends the process.
    let hold = Hold::new()?;
    let _screen = Screen::enter()?;
    let is_signalled = hold.watcher();

    let fit = |(columns, rows): (usize, usize)| {
        (picture.terminal(columns, rows.saturating_sub(1)).colour(colour), (columns, rows))
    };
    let (mut fitted, mut size) = fit(window());
    let (mut clock, mut drawn) = (Clock::new(picture.steps()), None);
    while !is_signalled() && clock.advance() {
        if drawn.replace(clock.made()) != Some(clock.made()) {
            draw(&fitted, clock.made(), size)?;
        }
        if !event::poll(TICK)? {
            continue;
        }
        match event::read()? {
            Event::Resize(..) => ((fitted, size), drawn) = (fit(window()), None),
            Event::Key(KeyEvent { kind: KeyEventKind::Release, .. }) => {}
            Event::Key(KeyEvent { code, modifiers, .. }) => match code {
                KeyCode::Char('c') if modifiers == KeyModifiers::CONTROL => raise(SIGINT)?,
                KeyCode::Char('q' | 'Q') | KeyCode::Esc => break,
                KeyCode::Char(' ') => clock.is_running = !clock.is_running,
                KeyCode::Left => clock.stop_at(clock.made().saturating_sub(1)),
                KeyCode::Right => clock.stop_at(clock.made() + 1),
                KeyCode::Home => clock.stop_at(0),
                KeyCode::End => clock.stop_at(picture.steps()),
                _ => {}
            },
            _ => {}
        }
    }
    Ok(())
}

/// The terminal's columns and rows.
pub(crate) fn window() -> (usize, usize) {
    // A serial line or a bare pseudo-terminal says 0.
    let size = terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
    size.map_or((80, 24), |(columns, rows)| (columns.into(), rows.into()))
}

/// Writes over the last frame in one go, so that nothing flickers.
fn draw(fitted: &Terminal<'_>, made: usize, (columns, rows): (usize, usize)) -> io::Result<()> {
    let (frame, keys) = (fitted.step(made), KEYS.chars().take(columns).collect::<String>());
    let mut bytes = Vec::new();
    let mut drawn = 0;
    for line in frame.lines().chain([&*keys]).take(rows) {
        queue!(bytes, MoveTo(0, drawn), Clear(ClearType::UntilNewLine))?;
        bytes.extend(line.bytes());
        drawn += 1;
    }
    if usize::from(drawn) < rows {
        queue!(bytes, MoveTo(0, drawn), Clear(ClearType::FromCursorDown))?;
    }
    stdout().write_all(&bytes).and_then(|()| stdout().flush())
}

/// How far the playing has come.
struct Clock {
    steps: usize,
    /// Steps a second.
    speed: f64,
    /// In steps. It is below 0 during the first rest, and past the steps during the last.
    now: f64,
    is_running: bool,
    last_tick: Instant,
}

impl Clock {
    fn new(steps: usize) -> Self {
        let speed = (steps as f64 / MAX_SECONDS).max(1.0 / STEP_SECONDS);
        Self {
            steps,
            speed,
            now: 1.0 - REST_SECONDS * speed,
            is_running: true,
            last_tick: Instant::now(),
        }
    }

    /// False once the last rest is over.
    fn advance(&mut self) -> bool {
        let elapsed = std::mem::replace(&mut self.last_tick, Instant::now()).elapsed();
        if self.is_running {
            self.now += elapsed.as_secs_f64() * self.speed;
        }
        self.now < self.steps as f64 + REST_SECONDS * self.speed
    }

    fn made(&self) -> usize {
        (self.now as usize).min(self.steps)
    }

    fn stop_at(&mut self, made: usize) {
        (self.now, self.is_running) = (made.min(self.steps) as f64, false);
    }
}

/// The terminal, taken over. Dropping this gives it back as it was.
struct Screen;

impl Screen {
    fn enter() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let screen = Self;
        execute!(stdout(), EnterAlternateScreen, Hide)?;
        Ok(screen)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // These fail only if the terminal is gone.
        let _ = execute!(stdout(), Show, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}
