//! Headless Chromium, through `chromedriver` on the PATH.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use axum::http::Method;
use fantoccini::wd::WebDriverCompatibleCommand;
use fantoccini::{ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tokio::runtime::Runtime;

use super::{Process, eventually, word_after};

pub struct Browser {
    client: fantoccini::Client,
    runtime: Runtime,
    _driver: Process,
}

impl Browser {
    pub fn open(link: &str, width: u32, height: u32) -> Self {
        let driver = Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).spawn();
        let mut driver = Process(driver.expect("chromedriver is not installed"));
        let lines = BufReader::new(driver.0.stdout.as_mut().unwrap()).lines();
        let started =
            lines.map(Result::unwrap).find(|line| line.contains("started successfully")).unwrap();
        let address =
            format!("http://127.0.0.1:{}", word_after(&started, "on port").trim_end_matches('.'));

        let mut flags = vec![
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        ];
        // Chromium refuses to start as root with its sandbox.
        if Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n") {
            flags.push("--no-sandbox");
        }
        let wishes = json!({ "goog:chromeOptions": { "args": flags }, "goog:loggingPrefs": { "browser": "ALL" } });
        let runtime = Runtime::new().unwrap();
        let mut builder = ClientBuilder::new(HttpConnector::new());
        let client = runtime
            .block_on(builder.capabilities(wishes.as_object().unwrap().clone()).connect(&address));
        let browser = Self { client: client.unwrap(), runtime, _driver: driver };
        browser.resize(width, height);
        browser.go(link);
        browser
    }

    pub fn go(&self, link: &str) {
        self.runtime.block_on(self.client.goto(link)).unwrap();
    }

    pub fn reload(&self) {
        self.runtime.block_on(self.client.refresh()).unwrap();
    }

    pub fn resize(&self, width: u32, height: u32) {
        let size = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 500 });
        self.devtools("Emulation.setDeviceMetricsOverride", size);
    }

    pub fn set_offline(&self, offline: bool) {
        self.devtools("Network.enable", json!({}));
        let network = json!({ "offline": offline, "latency": 0, "downloadThroughput": -1, "uploadThroughput": -1 });
        self.devtools("Network.emulateNetworkConditions", network);
    }

    /// Opens the page in a second tab that starts with this one's storage, as a duplicate does.
    pub fn duplicate_tab(&self) {
        self.run("window.open('/')");
        let tab =
            eventually(|| self.runtime.block_on(self.client.windows()).unwrap().into_iter().nth(1));
        self.runtime.block_on(self.client.switch_to_window(tab)).unwrap();
    }

    pub fn run(&self, script: &str) -> Value {
        self.runtime.block_on(self.client.execute(script, Vec::new())).unwrap()
    }

    pub fn text(&self, selector: &str) -> String {
        let text =
            self.run(&format!("return document.querySelector({selector:?})?.textContent ?? ''"));
        text.as_str().unwrap().to_owned()
    }

    pub fn count(&self, selector: &str) -> u64 {
        self.run(&format!("return document.querySelectorAll({selector:?}).length"))
            .as_u64()
            .unwrap()
    }

    #[track_caller]
    pub fn sees(&self, selector: &str, words: &str) {
        eventually(|| self.text(selector).contains(words).then_some(()));
    }

    pub fn keys(&self, selector: &str, keys: &str) {
        let typing =
            async { self.client.find(Locator::Css(selector)).await?.send_keys(keys).await };
        self.runtime.block_on(typing).unwrap();
    }

    #[track_caller]
    pub fn click(&self, selector: &str) {
        let clicking = async || self.client.find(Locator::Css(selector)).await?.click().await;
        eventually(|| self.runtime.block_on(clicking()).ok());
    }

    /// Errors on the console since the last call.
    pub fn errors(&self) -> Vec<String> {
        let log = self.post("se/log", json!({ "type": "browser" }));
        let errors = log.as_array().unwrap().iter().filter(|entry| entry["level"] == "SEVERE");
        errors.map(|entry| entry["message"].to_string()).collect()
    }

    /// Saved for a person to look at, if `QUESTLINE_SCREENSHOTS` names a folder.
    pub fn screenshot(&self, name: &str) {
        if let Ok(folder) = std::env::var("QUESTLINE_SCREENSHOTS") {
            std::thread::sleep(std::time::Duration::from_millis(1200));
            let image = self.runtime.block_on(self.client.screenshot()).unwrap();
            std::fs::write(format!("{folder}/{name}.png"), image).unwrap();
        }
    }

    fn devtools(&self, command: &str, parameters: Value) {
        self.post("goog/cdp/execute", json!({ "cmd": command, "params": parameters }));
    }

    fn post(&self, path: &'static str, body: Value) -> Value {
        self.runtime.block_on(self.client.issue_cmd(Extension(path, body))).unwrap()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let errors = if std::thread::panicking() { Vec::new() } else { self.errors() };
        let _ = self.runtime.block_on(self.client.clone().close());
        assert_eq!(errors, Vec::<String>::new(), "errors on the console");
    }
}

/// One of chromedriver's own commands.
#[derive(Debug)]
struct Extension(&'static str, Value);

impl WebDriverCompatibleCommand for Extension {
    fn endpoint(
        &self,
        base: &url::Url,
        session: Option<&str>,
    ) -> Result<url::Url, url::ParseError> {
        base.join(&format!("session/{}/{}", session.unwrap(), self.0))
    }

    fn method_and_body(&self, _: &url::Url) -> (Method, Option<String>) {
        (Method::POST, Some(self.1.to_string()))
    }
}
