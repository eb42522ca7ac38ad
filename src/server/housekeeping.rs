//! The chores that no player asks for. One timer for all costs less than one for each connection.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::time::sleep;
use tracing::info;

use crate::session::Services;

const FOLDER_CHECK: Duration = Duration::from_secs(1);
const ABANDONED_CHECK: Duration = Duration::from_hours(1);

pub async fn run(services: Arc<Services>) {
    tokio::join!(
        follow_dungeon_folder(&services),
        close_idle(&services),
        delete_abandoned(&services)
    );
}

async fn follow_dungeon_folder(services: &Services) {
    while services.config.server.dungeons.is_some() {
        services.library.refresh().await;
        sleep(FOLDER_CHECK).await;
    }
}

async fn close_idle(services: &Services) {
    let Some(limit) = services.config.limits.idle else { return };
    loop {
        sleep((limit / 20).clamp(Duration::from_millis(50), Duration::from_secs(10))).await;
        services.hub.close_idle(limit, Instant::now());
    }
}

async fn delete_abandoned(services: &Services) {
    let Some(age) = services.config.limits.abandoned else { return };
    loop {
        if let Ok(games @ 1..) =
            services.store.delete_abandoned(age, || services.hub.everyone()).await
        {
            info!(games, "deleted abandoned games");
        }
        sleep(ABANDONED_CHECK).await;
    }
}
