//! Drawing a solved case as a picture, which has a title, the grid, a legend and a description of the answer.

mod annotations;
mod canvas;
mod font;
mod lake;
mod page;
mod scene;
mod symbol;
mod walls;

use self::annotations::Annotations;
pub(super) use self::canvas::Canvas;
use self::page::Page;
pub(super) use self::scene::Scene;
use super::explanation::{Details, Explanation};

pub(super) fn draw(explanation: &Explanation, scene: Scene) -> Canvas {
    let page = Page::new(explanation.size);
    let legend = match &explanation.details {
        Details::Lake(lake) => lake::legend(lake, scene),
        Details::Walls(walls) => walls::legend(walls, &page),
    };
    let caption = match scene {
        Scene::Day(day) => Some(format!("Day {day}")),
        Scene::Still | Scene::LastFrame => None,
    };
    let annotations = Annotations {
        title: explanation.title(),
        legend,
        conclusion: explanation.conclusion(),
        caption,
    };
    let mut canvas = annotations.draw_on_new_canvas(&page);
    match &explanation.details {
        Details::Lake(lake) => lake::draw(&mut canvas, &page, lake, scene),
        Details::Walls(walls) => walls::draw(&mut canvas, &page, walls),
    }
    canvas
}
