use std::collections::BTreeMap;

use serde_json::json;

use super::findings::{Axis, Chart, Findings, Plot, Series, Table, row};
use super::tiles::Artist;
use super::{brief, summary_json, terminal, warnings};
use crate::stats::{Estimate, Histogram};
use crate::words::Unit;

fn around(mean: f64, reach: f64) -> Estimate {
    Estimate::new(mean, mean - reach, mean + reach)
}

/// One plot of each kind, with `name` in every place that takes text and `size` values in each.
fn plots(name: &str, size: usize, value: impl Fn(usize, usize) -> f64) -> Vec<Plot> {
    let value = &value;
    let labels = || (0..size).map(|at| if at == 0 { name.to_owned() } else { at.to_string() });
    let names = || [name, "greedy"].into_iter().enumerate();
    let values = |series| (0..size).map(move |at| value(series, at));
    let estimates = |series| values(series).map(|mean| around(mean, 0.02));
    let histogram = |series| {
        let mut histogram = Histogram::default();
        values(series).for_each(|value| histogram.add((value * 100.0) as i64));
        histogram
    };
    let cell = |value: f64| (value <= 0.6 || value.is_nan()).then_some(("grow", value));
    vec![
        Plot::Curves {
            x: Axis::new(name, Unit::WHOLE),
            series: names()
                .map(|(at, name)| Series::new(name, (1..).map(f64::from).zip(estimates(at))))
                .collect(),
        },
        Plot::Intervals {
            labels: labels().collect(),
            series: names().map(|(at, name)| Series::new(name, estimates(at))).collect(),
        },
        Plot::Bars {
            labels: labels().collect(),
            series: names().map(|(at, name)| Series::new(name, values(at))).collect(),
        },
        Plot::Distributions(names().map(|(at, name)| (name.to_owned(), histogram(at))).collect()),
        Plot::HeatMap {
            columns: Series::new(name, labels()),
            rows: Series::new(name, labels()),
            cells: (0..size).map(|row| values(row).map(cell).collect()).collect(),
        },
    ]
}

fn charts(name: &str, plots: Vec<Plot>) -> Vec<Chart> {
    let chart = |(at, plot)| {
        Chart::new(format!("chart-{at}"), name, Axis::new(name, Unit::PERCENT), plot)
            .reference(0.5, name)
            .note(name)
    };
    plots.into_iter().enumerate().map(chart).collect()
}

fn findings(name: &str) -> Findings {
    let table = Table::new("entrants", name)
        .note(name)
        .text("name", "Bot")
        .estimate("win_rate", "Win rate", Unit::PERCENT)
        .number("margin", name, Unit::POINTS.signed())
        .count("forfeits", "Forfeits")
        .detail()
        .rows([
            row![name, Estimate::new(0.625, 0.5, 0.75), -1.5, 1200],
            row!["-5", around(0.375, f64::NAN), f64::NAN, None::<u64>],
        ]);
    let text = || vec![format!("About {name}.")];
    Findings {
        title: name.to_owned(),
        answer: text(),
        summary: json!({ "deals": 8, "name": name }),
        tables: vec![table, Table::new("hidden", "Hidden").count("n", "N").off_terminal()],
        charts: charts(
            name,
            plots(name, 5, |series, at| 0.4 + 0.05 * at as f64 + 0.03 * series as f64),
        ),
        method: text(),
        caveats: text(),
        warnings: text(),
        command: format!("bellwether match '{name}' greedy"),
        experiment: [("experiment.toml".to_owned(), format!("title = '{name}'"))].into(),
        names: vec![(name.to_owned(), format!("about {name}"))],
        also_changed: text(),
        tested: text(),
        details: vec![format!("More about {name}.")],
        ..Findings::default()
    }
}

fn files(findings: &Findings) -> BTreeMap<String, String> {
    let files = super::files(findings).unwrap().into_iter();
    files.map(|(name, bytes)| (name, String::from_utf8(bytes).unwrap())).collect()
}

#[test]
fn terminal_gives_the_answer_then_one_table_then_caveats_and_the_rest_on_request() {
    let expected = "\
About mcts.

What else changed
- About mcts.

mcts
 Bot                 Win rate   mcts
-------------------------------------
 mcts  62.5% (50.0% to 75.0%)  -1.50
 -5    37.5% (no interval)       n/a
mcts

Caveats
- About mcts.
";
    let mut two_tables = findings("mcts");
    two_tables.tables.push(Table::new("second", "Second").count("n", "N"));
    assert_eq!(brief(&two_tables), expected);
    let whole = terminal(&two_tables);
    let rest = ["What was tested\n- About mcts.", "More about mcts.", "Second"];
    assert!(expected.lines().chain(rest).all(|part| whole.contains(part)), "{whole}");
    assert!(!whole.contains("Hidden"));
    assert_eq!(warnings(&findings("mcts")), "warning: About mcts.\n");
}

#[test]
fn long_names_and_many_estimates_fit_the_terminal() {
    let mut findings = findings(&"long ".repeat(60));
    let table =
        (0..4).fold(Table::new("wide", "Wide"), |table, _| table.estimate("x", "X", Unit::POINTS));
    findings.tables.push(table.rows([vec![around(100.0, 1.0).into(); 4]]));
    assert!(terminal(&findings).lines().all(|line| line.chars().count() <= 100));
}

#[test]
fn csv_is_tidy_and_holds_numbers_but_no_formula() {
    let expected = "\
name,win_rate,win_rate_low,win_rate_high,margin,forfeits
'=1+1,0.625,0.5,0.75,-1.5,1200
-5,0.375,,,,
";
    assert_eq!(files(&findings("=1+1"))["entrants.csv"], expected);
    for formula in ["+A1", "-1+1", "@SUM(A1)", "\t=1", " =1", "\r=1", "-inf"] {
        assert!(crate::input::inert(formula).starts_with('\''), "{formula:?}");
    }
}

#[test]
fn markup_in_a_name_stays_text_in_page_and_charts() {
    let files = files(&findings("<script>\"&"));
    let marked_up: Vec<_> =
        files.iter().filter(|(name, _)| name.ends_with("svg") || name.ends_with("html")).collect();
    assert_eq!(marked_up.len(), 6);
    for (name, text) in marked_up {
        assert!(text.contains("&lt;script&gt;&quot;&amp;") && !text.contains("<script"), "{name}");
    }
    let summary: serde_json::Value = serde_json::from_str(&files["summary.json"]).unwrap();
    assert_eq!(summary["name"], "<script>\"&");
}

#[test]
fn control_characters_reach_no_output() {
    let findings = findings("a\u{1b}[2J\0\r");
    for text in files(&findings).into_values().chain([terminal(&findings), warnings(&findings)]) {
        assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text}");
    }
}

#[test]
fn equal_findings_give_equal_files_and_a_page_that_stands_alone() {
    let written = files(&findings("mcts"));
    assert_eq!(written, files(&findings("mcts")));
    assert_eq!(written.len(), 2 + 5 + 2);
    let page = &written["report.html"];
    assert!(page.contains(&written["chart-0.svg"]));
    assert!(["src=", "url(", "@import"].iter().all(|link| !page.contains(link)));
    let mut links = page.split("href=\"").skip(1);
    assert!(links.all(|link| link.starts_with('#') || link.starts_with("data:")));
}

#[test]
fn one_narrow_interval_does_not_give_a_whole_column_its_decimals() {
    let shown = |estimates: &[Estimate]| {
        let rows = estimates.iter().map(|&estimate| row![estimate]);
        let table = Table::new("t", "T").estimate("x", "X", Unit::POINTS).rows(rows);
        brief(&Findings { tables: vec![table], ..Findings::default() })
    };
    let narrow = around(0.25, 0.00002);
    let mixed = shown(&[around(150.0, 0.5), around(30.0, 0.2), narrow]);
    assert!(mixed.contains("150.00 (149.50 to 150.50)") && mixed.contains("0.25 (within 0.01)"));
    assert!(shown(&[narrow]).contains("0.250 (within 0.001)"));
}

#[test]
fn a_partial_run_says_so_everywhere() {
    for partial in [false, true] {
        let findings = Findings { partial, ..findings("mcts") };
        assert!(summary_json(&findings).contains(&format!("\"partial\": {partial}")));
        assert_eq!(terminal(&findings).contains("Partial results"), partial);
        assert_eq!(files(&findings)["report.html"].contains("Partial results"), partial);
    }
}

#[test]
fn charts_of_nothing_of_one_value_and_of_unknown_values_are_drawn() {
    for size in [0, 1, 3] {
        for value in [0.0, 0.5, -1e15, 1e-300, f64::NAN, f64::INFINITY] {
            for mut chart in charts("", plots("", size, |_, _| value)) {
                chart.reference.take_if(|_| size != 3);
                let svg = super::chart::draw(&chart, &Artist::default()).unwrap().svg;
                assert!(
                    svg.ends_with("</svg>\n") && !svg.contains("NaN") && !svg.contains("21474836"),
                    "{svg}"
                );
            }
        }
    }
}
