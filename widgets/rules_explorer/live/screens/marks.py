from rules_explorer.course.teacher.class_results import ClassResults as Marks

__all__ = ["Marks"]
