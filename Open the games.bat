@echo off
rem On Windows, a double click on this file opens the games and the course.
rem Each way of installing Python gives one of these two commands.
set python=py -3
%python% -c "pass" >nul 2>&1 || set python=python
%python% -c "pass" >nul 2>&1
if errorlevel 1 (
  echo Rules Explorer needs Python 3.11 or later, from https://www.python.org.
) else (
  %python% "%~dp0start.py" app %*
)
rem The window stays open after a failure, so that its cause can be read.
if errorlevel 1 pause
