//! `olymp serve`.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::str::FromStr;

use super::globals::{ensure_all_sound, say_understood};
use super::run::{JobsArg, RunArgs};
use super::{Exit, Globals, console, publish};
use crate::records::resolve;
use crate::server::{Exposure, Loaded, Round, Server, Setup};
use crate::text::{Context, Phrase, Result, ensure, phrase};

const PORT: u16 = 8080;

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = help!(
        "The folder in which each attempt becomes a file",
        "Папка, в которой каждая попытка сохраняется как файл"
    ))]
    #[arg(long, value_name = "DIR")]
    class: PathBuf,
    #[arg(help = help!(
        "The list of contestants, as CSV or xlsx; without it, pupils give a name and the jury admits them",
        "Список участников в CSV или xlsx; без него участники называют себя сами, а жюри их допускает"
    ))]
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    #[arg(help = help!(
        "Where the logins, the round's journal and the results go",
        "Куда записать логины, журнал тура и результаты"
    ))]
    #[arg(long, value_name = "DIR", default_value = "results")]
    out: PathBuf,
    #[arg(help = help!(
        "An address, a port or both; 0.0.0.0 opens the round to the network",
        "Адрес, порт или оба; 0.0.0.0 открывает тур для всей сети"
    ))]
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8080")]
    listen: Address,
    #[arg(help = help!(
        "Only take the work, to be judged later with `olymp grade`",
        "Только принимать решения, чтобы позже проверить их командой `olymp grade`"
    ))]
    #[arg(long)]
    collect_only: bool,
    #[arg(help = help!(
        "The address of a reverse proxy that pupils come through, such as https://olymp.example.org",
        "Адрес обратного прокси, через который заходят участники, например https://olymp.example.org"
    ))]
    #[arg(long, value_name = "URL")]
    proxy: Option<String>,
    #[command(flatten)]
    at_once: JobsArg,
    #[command(flatten)]
    running: RunArgs,
}

#[derive(Clone, Copy)]
struct Address(SocketAddr);

impl FromStr for Address {
    type Err = Phrase;

    fn from_str(written: &str) -> Result<Self, Phrase> {
        let written = written.replace("localhost", "127.0.0.1");
        let host = || Some(SocketAddr::new(written.parse().ok()?, PORT));
        let port = || {
            Some(SocketAddr::from((
                Ipv4Addr::LOCALHOST,
                written.parse().ok()?,
            )))
        };
        let address = written.parse().ok().or_else(host).or_else(port);
        address.map(Self).ok_or_else(|| {
            phrase!(
                "write an address, a port or both, such as 0.0.0.0:8080",
                "нужен адрес, порт или оба, например 0.0.0.0:8080"
            )
        })
    }
}

pub fn run(args: Args, globals: Globals) -> Result<Exit> {
    let is_unconfined = args.running.no_sandbox && !args.collect_only;
    ensure!(
        !is_unconfined || (args.listen.0.ip().is_loopback() && args.proxy.is_none()),
        "with --no-sandbox, anyone in the round could do all that you can on this computer, so it is not opened to a network\n  \
         leave out --no-sandbox, or take the work with --collect-only and judge it later",
        "с --no-sandbox любой участник получил бы все ваши права на этом компьютере, поэтому для сети такой тур не открывается\n  \
         уберите --no-sandbox или только принимайте решения (--collect-only), а проверьте их позже"
    );
    let server = Server::bind(args.listen.0)?;
    let bound = server.address()?;
    let urls = match &args.proxy {
        Some(proxy) => vec![proxy.clone()],
        None => reachable(bound).into_iter().map(url).collect(),
    };
    let exposure = Exposure {
        url: urls[0].clone(),
        is_behind_proxy: args.proxy.is_some(),
        is_local_only: is_unconfined,
    };
    let is_open = args.proxy.is_some() || !bound.ip().is_loopback();
    let own_url = if args.proxy.is_some() {
        url(bound)
    } else {
        urls[0].clone()
    };
    let round = Round::open(setup(args, globals))?;
    let advice = advice(&round, &urls, is_open, bound.port());
    server.run(round, exposure, || {
        advice.into_iter().for_each(console::note);
        console::print(&format!("{own_url}\n"))?;
        Ok(())
    })?;
    Ok(Exit::Done)
}

fn url(address: SocketAddr) -> String {
    format!("http://{address}/")
}

/// The addresses under which a socket is reached, the likeliest first. There is one at least.
fn reachable(bound: SocketAddr) -> Vec<SocketAddr> {
    if !bound.ip().is_unspecified() {
        return vec![bound];
    }
    let own = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let mut own: Vec<_> = own
        .filter_map(|it| match it.ip() {
            IpAddr::V4(ip) if !ip.is_loopback() => Some(ip),
            _ => None,
        })
        .collect();
    // Containers and WSL take 172.16/12, and a cable that found no router 169.254/16.
    own.sort_by_key(|ip| (ip.is_link_local(), ip.octets()[0] == 172, !ip.is_private()));
    own.extend(own.is_empty().then_some(Ipv4Addr::LOCALHOST));
    own.into_iter()
        .map(|ip| (ip, bound.port()).into())
        .collect()
}

fn setup(args: Args, globals: Globals) -> Setup {
    let Args {
        class,
        roster,
        out,
        collect_only,
        at_once,
        running,
        ..
    } = args;
    let hidden = [&class, &out]
        .into_iter()
        .chain(&roster)
        .map(|it| resolve(it))
        .collect();
    Setup {
        class,
        out,
        roster,
        collects_only: collect_only,
        jobs: at_once.jobs,
        lang: console::file_lang(),
        encoding: globals.encoding,
        load: Box::new(move || load(&globals, &running, Vec::clone(&hidden), collect_only)),
        say: publish::say,
    }
}

fn load(
    globals: &Globals,
    running: &RunArgs,
    hidden: Vec<PathBuf>,
    collects_only: bool,
) -> Result<Loaded> {
    let contest = globals.chosen_contest()?.context(phrase!(
        "no contest here: this folder has neither problems/ nor testdata/\n  \
         name yours with --contest DIR, or take the built-in one with --builtin",
        "здесь нет олимпиады: в этой папке нет ни problems/, ни testdata/\n  \
         укажите свою через --contest ПАПКА или возьмите встроенную: --builtin"
    ))?;
    let runner = running.runner(&contest, globals, hidden)?;
    let problems = if collects_only {
        let build = |problem| running.built(&contest, globals, problem);
        let shown = |problem| super::handout::built_for_showing(problem, build);
        contest
            .load_all()?
            .into_iter()
            .map(shown)
            .collect::<Result<_>>()?
    } else {
        runner.ensure_can_confine().context(phrase!(
            "programs cannot be judged here (with --collect-only, work is taken to be judged later)",
            "проверять программы здесь нельзя (с --collect-only решения принимаются без проверки)"
        ))?;
        super::build::load_all(&contest, running, globals, 0)?
    };
    ensure_all_sound(&contest, &problems)?;
    say_understood(&contest, &problems);
    Ok(Loaded {
        contest,
        problems,
        runner,
    })
}

/// What to do next, a line each.
fn advice(round: &Round, urls: &[String], is_open: bool, port: u16) -> Vec<Phrase> {
    let setup = &round.setup;
    let (addresses, password) = (urls.join(", "), round.state().people[0].password.clone());
    let in_out = |name| setup.out.join(name).display().to_string();
    let class = setup.class.display();
    let mut lines = round.rules();
    lines.push(round.describe_clock().then(Phrase::verbatim("\n")));
    lines.push(match is_open {
        true => phrase!(
            "Pupils open {addresses}. If they cannot, allow port {port} in this computer's firewall",
            "Адрес для участников: {addresses}. Если он не открывается, разрешите порт {port} в брандмауэре этого компьютера"
        ),
        false => phrase!(
            "Only this computer can open the round. To open it to the room, add --listen 0.0.0.0:{port}",
            "Сейчас тур доступен только с этого компьютера. Чтобы открыть его для класса, добавьте --listen 0.0.0.0:{port}"
        ),
    });
    lines.push(phrase!(
        "The jury signs in as jury, with the password {password}",
        "Логин жюри: jury, пароль: {password}"
    ));
    lines.push(match setup.roster {
        Some(_) => phrase!(
            "Login cards to print: {}. All the passwords: {}",
            "Карточки с логинами для печати: {}. Все пароли: {}",
            in_out("cards.html"),
            in_out("logins.csv")
        ),
        None => phrase!(
            "There is no roster, so pupils give a name and the jury admits them",
            "Списка участников нет, поэтому участники называют себя сами, а жюри их допускает"
        ),
    });
    lines.push(phrase!(
        "Attempts are saved in {class}. Ctrl+C stops the server, and the same command goes on with the round",
        "Попытки сохраняются в {class}. Ctrl+C останавливает сервер; та же команда продолжит тур"
    ));
    lines
}
