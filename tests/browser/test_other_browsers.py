"""A short round in Firefox, and in WebKit, on which every iPhone's browser is built."""

import os
import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from rules_kernel.game import games
from tests.browser.pages import FIRST_MOVES

pytestmark = pytest.mark.slow


def program(name):
    if not (found := shutil.which(name)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not on PATH.")
    return found


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    """It needs a screen: where there is none, run the tests under `xvfb-run`."""
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, service)


class Visit:
    def __init__(self, driver, server):
        self.driver, self.server = driver, server
        self.until = WebDriverWait(driver, 60, 0.2, [WebDriverException]).until

    def open(self, notebook):
        self.driver.get(f"{self.server.url}/voila/render/{notebook}")

    def find(self, selector):
        found = self.until(lambda driver: driver.find_element(By.CSS_SELECTOR, selector))
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", found)
        return found

    def press(self, selector):
        self.until(lambda _driver: self.find(selector).click() or True)

    def expect(self, selector, pattern):
        matches = "return RegExp(arguments[1]).test(arguments[0].textContent)"
        self.until(lambda driver: driver.execute_script(matches, self.find(selector), pattern))


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SE_OFFLINE", "true")  # or Selenium would fetch a driver, and report its use
        patch.setenv("SE_AVOID_STATS", "true")
        with request.param() as driver:
            driver.set_window_size(1366, 900)
            yield driver


@pytest.fixture
def visit(driver, app):
    yield Visit(driver, app)
    driver.execute_script("localStorage.clear(); sessionStorage.clear()")
    driver.get("about:blank")


@pytest.mark.parametrize("game", games())
def test_a_move_on_a_painted_board(visit, game):
    visit.open(f"{game}_play.ipynb")
    targets, told = FIRST_MOVES[game]
    for target in targets:
        visit.press(f"[data-target{target}]")
    visit.expect(".rx-page", told)
    opacity = "return arguments[0].getContext('2d').getImageData(60, 60, 1, 1).data[3]"
    visit.until(lambda driver: driver.execute_script(opacity, visit.find("canvas")) == 255)


def test_a_tile_is_dragged(visit):
    visit.open("rummikub.ipynb")

    def begin_a_set(driver):
        """Selenium does not wait for a page to stop moving, so a tap may miss."""
        if driver.find_elements(By.CSS_SELECTOR, "[aria-label='red 4 in R4']"):
            return True
        is_picked = driver.find_elements(By.CSS_SELECTOR, "[data-target='new set']")
        visit.find("[data-target='new set']" if is_picked else "[data-target='R4.1']").click()
        webdriver.ActionChains(driver).pause(1).perform()
        return False

    def drag(driver):
        """A drag that begins while the board still moves is dropped, so it may take two."""
        if driver.find_elements(By.CSS_SELECTOR, "[aria-label='red 5 in R4 R5']"):
            return True
        place = visit.find("[data-target='R4.1']")
        tile = visit.find("[data-target='R5.1']")
        hand = webdriver.ActionChains(driver).click_and_hold(tile).move_by_offset(0, -20)
        hand.move_to_element(place).release().pause(2).perform()
        return False

    visit.until(begin_a_set)
    visit.until(drag)


def test_an_answer_is_marked_and_is_there_after_a_reload(visit):
    visit.open("course/3_expectation.ipynb")
    visit.find(".rx input[type=text]").send_keys("Sam", Keys.ENTER)
    visit.expect(".rx", "This is Sam's work")
    visit.find(".rx-question-3a input").send_keys("32", Keys.ENTER)
    visit.expect(".rx:has(.rx-question-3a)", "Right!")
    visit.driver.refresh()
    visit.until(lambda d: d.find_element(By.XPATH, "//button[contains(., 'I am Sam')]")).click()
    visit.expect(".rx:has(.rx-question-3a)", "Right!")
